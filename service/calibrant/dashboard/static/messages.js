// Messages outside the page's content, which screen readers announce.

import { patch } from "./dom.js";

const NOTICE_MS = 6000;
let timer;

/** A banner that stays until it is given an empty text. */
export const trouble = (text) => patch(document.getElementById("trouble"), text);

/** A passing word on what an action did. */
export function notify(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}
