// Ticking items in the table, and the bar that acts on them.

import { BankActions } from "../../../components/bank-actions.js";
import { ItemActions } from "../../../components/item-actions.js";
import { notifyRefusal } from "../../../components/notice.js";
import { whole } from "../../../lib/format.js";
import { html, useReducer, useRef } from "../../../lib/html.js";
import { useCanEdit } from "../../../lib/session.js";

const MOST_AT_ONCE = 10_000;

/**
 * `chosen` holds each row as it was when it was ticked, so that the service can skip any that has
 * changed since. Other `filters` start afresh. A viewer gets null.
 */
export function useTicks(memory, filters) {
  const [, redraw] = useReducer((count) => count + 1, 0);
  const under = JSON.stringify(filters);
  if (memory.ticks?.under !== under) memory.ticks = { under, chosen: new Map() };
  const { chosen } = memory.ticks;

  function choose(rows, on) {
    for (const row of rows) {
      if (!on) chosen.delete(row.id);
      else if (!chosen.has(row.id)) chosen.set(row.id, row);
    }
    redraw();
  }
  return useCanEdit() ? { chosen, choose } : null;
}

/** Enter goes from any tick straight to the actions. */
function toActions({ key, target }) {
  if (key !== "Enter") return;
  const first = target.closest(".table").querySelector(".selection .buttons button");
  // After this key press is over, or it would press the button too.
  setTimeout(() => first?.focus());
}

export function Tick({ ticks, rows, label }) {
  const ticked = rows.filter((row) => ticks.chosen.has(row.id)).length;
  return html`
    <label class="tick">
      <input
        type="checkbox"
        aria-label=${label}
        checked=${ticked > 0 && ticked === rows.length}
        indeterminate=${ticked > 0 && ticked < rows.length}
        onChange=${({ target }) => ticks.choose(rows, target.checked)}
        onKeyDown=${toActions}
      />
    </label>
  `;
}

/** The tick for the whole page, with the bar next in the keyboard's order though it shows last. */
export function Selection({ place, table, ticks, fetchRows }) {
  const pageTick = useRef();
  const { rows, matching } = table;
  const items = [...ticks.chosen.values()];
  const more = matching > rows.length && items.length < matching && matching <= MOST_AT_ONCE;
  const chooseAll = () =>
    fetchRows({ limit: MOST_AT_ONCE }).then((all) => ticks.choose(all.rows, true), notifyRefusal);

  function clear() {
    ticks.choose(items, false);
    // Once any dialog has closed.
    setTimeout(() => pageTick.current?.querySelector("input")?.focus({ preventScroll: true }));
  }
  return html`
    <div ref=${pageTick} class="page-tick">
      ${rows.length > 0 && html`<${Tick} ticks=${ticks} rows=${rows} label="Select this page" />`}
    </div>
    ${
      items.length > 0 &&
      html`<div class="selection" role="group" aria-label="Selected items">
        <strong>${`${whole(items.length)} selected`}</strong>
        ${more && html`<button class="plain" onClick=${chooseAll}>${`Select all ${whole(matching)}`}</button>`}
        <button class="plain" onClick=${clear}>Clear</button>
        <div class="buttons">
          <${place.tab === "bank" ? BankActions : ItemActions}
            calibration=${place.calibration}
            items=${items}
            done=${clear}
          />
        </div>
      </div>`
    }
  `;
}
