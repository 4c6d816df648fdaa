// Messages outside the page's content, which screen readers announce.

import { html, useLayoutEffect } from "../lib/html.js";
import { troubles } from "../lib/live.js";
import { store } from "../lib/store.js";

const BRIEF_MS = 6000;
const LONG_MS = 20_000;
const notice = store(null);

/** A passing word on what an action did. `undo` adds a button that calls it. */
export const notify = (text, { undo } = {}) => notice.set({ text, undo });

export const notifyRefusal = (refusal) => notify(refusal.message);

export function Notice() {
  const shown = notice.use();
  useLayoutEffect(() => {
    const timer = setTimeout(() => notice.set(null), shown?.undo ? LONG_MS : BRIEF_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  useLayoutEffect(() => () => notice.set(null), []);

  function undo() {
    notice.set(null);
    Promise.resolve(shown.undo()).catch(notifyRefusal);
  }
  return html`
    <p id="notice" role="status">
      ${shown?.text}${shown?.undo && html`<button class="plain" onClick=${undo}>Undo</button>`}
    </p>
  `;
}

/** A banner that stays for as long as something can't be loaded. */
export const Trouble = () => html`<p id="trouble" role="alert">${troubles.use()[0]?.message}</p>`;
