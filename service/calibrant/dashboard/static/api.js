// Calls to the service. The key travels in a header, so no other site can make a browser send it.

import * as session from "./session.js";

const PATIENCE_MS = 30_000;

export class ApiError extends Error {
  constructor(detail, code, status) {
    super(detail);
    Object.assign(this, { code, status });
  }
}

/** A browser resolves these in a path, however they are encoded. */
export const isDots = (id) => id === "." || id === "..";

/** A path under /v1, relative so that the service may sit behind a prefix. */
export function path(...parts) {
  if (parts.some(isDots)) {
    throw new ApiError('A browser can’t ask for the id "." or "..". Use the API for it.');
  }
  return ["v1", ...parts.map(encodeURIComponent)].join("/");
}

export async function send(url, { query = {}, body, key = session.key(), slow = !!body } = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  // A header holds bytes, and the service reads them as UTF-8.
  const bytes = String.fromCharCode(...new TextEncoder().encode(key));
  const response = await fetch(given.length ? `${url}?${new URLSearchParams(given)}` : url, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${bytes}` },
    body: !body || body instanceof FormData ? body : JSON.stringify(body),
    signal: slow ? null : AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new ApiError("The service isn’t answering.");
  });
  if (response.ok) return response;
  if (response.status === 401 && key === session.key()) session.keep(null);
  const problem = await response.json().catch(() => ({}));
  const detail = problem.detail ?? `The service answered with HTTP ${response.status}.`;
  throw new ApiError(detail, problem.code, response.status);
}

export const call = async (url, options) => (await send(url, options)).json();

/** The whole of a list, however many pages it spans. */
export async function every(url, name) {
  let [all, after] = [[], null];
  do {
    const page = await call(url, { query: { after, limit: 10_000 } });
    [all, after] = [all.concat(page[name]), page.next];
  } while (after !== null);
  return all;
}

let described;

/** A calibration's settings as the API describes them, with their choices, limits and defaults. */
export async function settingsSchema() {
  described ??= await call("openapi.json");
  return described.components.schemas.CalibrationCreate.properties;
}
