// Preact, with htm's templates in place of JSX. A value in a template is text, never markup.
// htm drops a line break beside a tag or a value, so build a sentence with values as one string.

import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { createContext, render } from "../vendor/preact.js";
export * from "../vendor/preact-hooks.js";

export const html = htm.bind(h);
