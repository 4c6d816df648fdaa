// Ticking items in the table, and the bar that acts on them.

import { actionButtons } from "./actions.js";
import { h, patch } from "./dom.js";
import { whole } from "./format.js";
import { notify } from "./messages.js";

export const MOST_AT_ONCE = 10_000;

/** `loadAll` gives every row that passes the filters. */
export function itemSelection(calibration, { loadAll, redraw, acted }) {
  const chosen = new Map();
  const element = h("div.selection", { role: "group", "aria-label": "Selected items" });

  function choose(rows, on) {
    for (const row of rows) on ? chosen.set(row.id, row) : chosen.delete(row.id);
    redraw();
  }

  function box(rows, label) {
    const ticked = rows.filter((row) => chosen.has(row.id)).length;
    return h(
      "label.tick",
      h("input", {
        type: "checkbox",
        "aria-label": label,
        checked: ticked > 0 && ticked === rows.length,
        indeterminate: ticked > 0 && ticked < rows.length,
        onchange: ({ target }) => choose(rows, target.checked),
      }),
    );
  }

  const clear = () => choose([...chosen.values()], false);
  const chooseAll = () =>
    loadAll().then(
      (rows) => choose(rows, true),
      (refusal) => notify(refusal.message),
    );

  function show({ rows, matching }) {
    for (const row of rows) if (chosen.has(row.id)) chosen.set(row.id, row);
    const more = matching > rows.length && chosen.size < matching && matching <= MOST_AT_ONCE;
    patch(
      element,
      chosen.size > 0 && [
        h("strong", `${whole(chosen.size)} selected`),
        more &&
          h("button.plain", { key: "all", onclick: chooseAll }, `Select all ${whole(matching)}`),
        h("button.plain", { key: "clear", onclick: clear }, "Clear"),
        h(
          "div.buttons",
          actionButtons(calibration, [...chosen.values()], () => (clear(), acted())),
        ),
      ],
    );
  }
  return { element, box, clear, show };
}
