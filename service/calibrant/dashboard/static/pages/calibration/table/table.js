// A table of pretest or operational items. The service sorts, filters and cuts it into pages.

import { Loading } from "../../../components/parts.js";
import { tableWanted } from "../../../components/summary.js";
import { call, pathIn } from "../../../lib/api.js";
import { html, useLayoutEffect, useRef, useState } from "../../../lib/html.js";
import { links, replacePlace } from "../../../lib/links.js";
import { useLive } from "../../../lib/live.js";
import { bankColumns, pretestColumns } from "./columns.js";
import { Filters } from "./filters.js";
import { inPlace, isInUse } from "./holding.js";
import { memoryOf, useReturn } from "./memory.js";
import { Pager, Rows } from "./rows.js";
import { Selection, useTicks } from "./selection.js";
import { PAGE, filtersOf, queryOf, viewOf } from "./view.js";

export function ItemTable({ place, state }) {
  const { calibration, tab } = place;
  const [element, shown] = [useRef(), useRef()];
  const [refreshes, setRefreshes] = useState(0);
  const memory = memoryOf(calibration, tab);
  const view = (memory.view = viewOf(place));
  const offset = Math.max(Math.floor(view.offset) || 0, 0);
  const ticks = useTicks(memory, filtersOf(place));

  const change = (changes) =>
    replacePlace(links.calibration(calibration, { ...view, offset: 0, ...changes }));
  const fetchRows = (page) =>
    call(pathIn(calibration, tab === "bank" ? "bank-table" : "item-table"), {
      query: { ...queryOf(place), ...page },
    });

  async function load({ asked }) {
    const statistics = view.columns === "statistics" || null;
    const fresh = { ...(await fetchRows({ offset, limit: PAGE, statistics })), view, offset };
    return !asked && isInUse(element.current) ? inPlace(fresh, shown.current) : fresh;
  }
  const table = (shown.current = useLive(load, [JSON.stringify(view), refreshes]));

  useLayoutEffect(() => {
    if (table?.offset && !table.rows.length) change({});
  }, [table]);
  useReturn(memory, Boolean(table), element);
  useWanted(Boolean(table), element);

  if (!table) return html`<section class="card"><${Loading} /></section>`;
  const columns = (tab === "bank" ? bankColumns : pretestColumns)(state, table);
  const turnTo = (offset) => {
    change({ offset });
    element.current.scrollIntoView();
  };
  // Rows of an earlier filter, shown while the new ones load, must not be ticked under the new one.
  const isCurrent = JSON.stringify(filtersOf(table.view)) === JSON.stringify(filtersOf(view));
  const ticking = ticks && (isCurrent ? ticks : { ...ticks, choose() {} });
  return html`
    <section ref=${element} class="card table" tabindex="-1" aria-label="Items">
      <${Filters} view=${view} table=${table} change=${change} />
      ${ticking && html`<${Selection} place=${place} table=${table} ticks=${ticking} fetchRows=${fetchRows} />`}
      ${
        table.rows.length
          ? html`<${Rows} ...${{ table, columns, view, change }} ticks=${ticking} />
              <${Pager}
                table=${table}
                turnTo=${turnTo}
                refresh=${() => setRefreshes(refreshes + 1)}
              />`
          : html`<p class="empty">
              ${table.total ? "No item passes these filters." : "There are no items here."}
            </p>`
      }
    </section>
  `;
}

/** After a link such as "4 flagged", bring the table into view if it is mostly out of it. */
function useWanted(ready, element) {
  const wanted = tableWanted.use();
  useLayoutEffect(() => {
    if (!wanted || !ready) return;
    tableWanted.set(false);
    element.current.focus({ preventScroll: true });
    if (element.current.getBoundingClientRect().top > innerHeight / 2)
      element.current.scrollIntoView();
  }, [wanted, ready]);
}
