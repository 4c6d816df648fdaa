// The search box and the menus above a table of items.

import { h, patch } from "./dom.js";
import { flagName } from "./flags.js";
import { whole } from "./format.js";
import { STATUSES, capital, options } from "./parts.js";

const TYPING_MS = 150;

export function itemFilters(view, pretest, change) {
  let typing;
  const search = h("input", {
    type: "search",
    value: view.search,
    maxlength: 256,
    placeholder: "Search id, label or content",
    "aria-label": "Search",
    oninput() {
      clearTimeout(typing);
      typing = setTimeout(() => search.isConnected && change({ search: search.value }), TYPING_MS);
    },
  });
  const menu = (name, ...choices) =>
    h(
      "select",
      { "aria-label": capital(name), onchange: ({ target }) => change({ [name]: target.value }) },
      choices,
    );
  const statuses = Object.fromEntries(STATUSES.map((status) => [status, capital(status)]));
  const status = pretest && menu("status", options({ "": "Any status", ...statuses }, view.status));
  const flag = menu("flag");

  /** `counts` is how many items carry each flag. */
  function show(counts) {
    // A menu in use is left alone, or it would close.
    if (document.activeElement === flag) return;
    const choices = { "": "Flagged or not", any: "Flagged", none: "Not flagged" };
    if (pretest) choices.open = "Flagged, undecided";
    for (const name of Object.keys(counts).sort()) {
      choices[name] = `${flagName(name)} (${whole(counts[name])})`;
    }
    if (view.flag) choices[view.flag] ??= flagName(view.flag);
    patch(flag, options(choices, view.flag));
  }

  show({});
  return { element: h("div.filters", { role: "search" }, search, status, flag), show };
}
