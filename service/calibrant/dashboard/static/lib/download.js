// Saving a reply as a file. A plain link could not carry the key.

import { send } from "./api.js";

const KEPT_MS = 60_000;

/** Returns the reply's headers. */
export async function download(url, query) {
  const response = await send(url, { query, slow: true });
  const file = await response.blob().catch(() => {
    throw new Error("The download broke off, and nothing was saved. Try again.");
  });
  const link = document.createElement("a");
  link.download = decodeURIComponent(
    response.headers.get("Content-Disposition").split("UTF-8''")[1],
  );
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
  return response.headers;
}
