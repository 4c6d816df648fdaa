// Calls to the service. The key travels in a header, so no other site can make a browser send it.

import { forget, session } from "./session.js";
import { store } from "./store.js";

const PATIENCE_MS = 30_000;
const LONGEST_PAGE = 10_000;

/** How many changes the user has asked for. Whatever is live loads again at each. */
export const changes = store(0);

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

/** A path under one calibration. */
export const pathIn = (calibration, ...parts) => path("calibrations", calibration, ...parts);

/** The fields that have a value. */
export const given = (fields) =>
  Object.entries(fields).filter(([, value]) => value != null && value !== "");

export function formData(fields) {
  const data = new FormData();
  for (const [name, value] of given(fields)) data.set(name, value);
  return data;
}

/** The raw response. A `body` is FormData or goes as JSON. A `slow` request has no time limit. */
export async function send(url, options = {}) {
  const { body, method = body ? "POST" : "GET", slow = method !== "GET" } = options;
  const { key = session.get().key } = options;
  const query = String(new URLSearchParams(given(options.query ?? {})));
  // A header holds bytes, and the service reads them as UTF-8.
  const bytes = String.fromCharCode(...new TextEncoder().encode(key));
  const response = await fetch(query ? `${url}?${query}` : url, {
    method,
    headers: { Authorization: `Bearer ${bytes}` },
    body: !body || body instanceof FormData ? body : JSON.stringify(body),
    signal: slow ? null : AbortSignal.timeout(PATIENCE_MS),
  }).catch(unanswered);
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  const detail = problem.detail ?? `The service answered with HTTP ${response.status}.`;
  if (response.status === 401 && key === session.get().key) forget(detail);
  throw new ApiError(detail, problem.code, response.status);
}

function unanswered() {
  throw new ApiError("The service isn’t answering.");
}

/** The reply to a request that changes nothing. */
export async function call(url, options) {
  const text = await (await send(url, options)).text().catch(unanswered);
  return text ? JSON.parse(text) : null;
}

/** The reply to a request that changes something, or with `dryRun` to its preview. */
export async function change(url, { dryRun, query, ...options }) {
  if (dryRun) return call(url, { ...options, query: { ...query, dry_run: true } });
  try {
    return await call(url, { ...options, query });
  } finally {
    // After a refusal too, which often means that the page is out of date.
    changes.set(changes.get() + 1);
  }
}

/** The whole of a list, however many pages it spans. */
export async function every(url, name) {
  let [all, after] = [[], null];
  do {
    const page = await call(url, { query: { after, limit: LONGEST_PAGE } });
    [all, after] = [all.concat(page[name]), page.next];
  } while (after !== null);
  return all;
}

let described;

/** The API's own schemas by name, with their choices, limits and defaults. */
export async function schemas() {
  described ??= await call("openapi.json");
  return described.components.schemas;
}
