// A table of pretest or operational items. The service sorts, filters and cuts it into pages.

import { Loading } from "../../../components/parts.js";
import { tableWanted } from "../../../components/summary.js";
import { call, pathIn } from "../../../lib/api.js";
import { whole } from "../../../lib/format.js";
import { html, useLayoutEffect, useRef, useState } from "../../../lib/html.js";
import { links, replacePlace } from "../../../lib/links.js";
import { useLive } from "../../../lib/live.js";
import { bankColumns, pretestColumns } from "./columns.js";
import { Filters } from "./filters.js";
import { memoryOf, useReturn } from "./memory.js";
import { Selection, Tick, useTicks } from "./selection.js";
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

function isInUse(element) {
  const body = element?.querySelector("tbody");
  if (!body) return false;
  const pointed = matchMedia("(hover: hover)").matches && body.matches(":hover");
  const marked = !getSelection().isCollapsed && body.contains(getSelection().anchorNode);
  return pointed || marked || body.matches(":focus-within");
}

/** New values in the old order, so that no row slides from under a pointer or the keyboard. */
function inPlace(table, before) {
  const ids = ({ rows }) => rows.map((row) => row.id).join("/");
  if (ids(before) === ids(table)) return table;
  const fresh = new Map(table.rows.map((row) => [row.id, row]));
  const rows = before.rows.map((row) => fresh.get(row.id) ?? { ...row, gone: true });
  return { ...table, rows, matching: before.matching, moved: true };
}

function Rows({ table, columns, view, change, ticks }) {
  function header({ sort, title, hint, kind }) {
    if (!sort) return html`<th key=${title} class=${kind} scope="col" title=${hint}>${title}</th>`;
    const sorted = sort === (view.sort ?? "flags");
    const order = sorted ? (view.descending ? "descending" : "ascending") : null;
    const onClick = () => change({ sort, descending: sorted && !view.descending ? "true" : "" });
    return html`
      <th key=${title} class=${kind} scope="col" aria-sort=${order}>
        <button title=${hint} onClick=${onClick}>${title}</button>
      </th>
    `;
  }
  const line = (row) => html`
    <tr key=${row.id} class=${row.gone ? "gone" : null}>
      ${ticks && html`<td class="pick"><${Tick} ticks=${ticks} rows=${[row]} label="Select ${row.id}" /></td>`}
      ${columns.map(({ kind, title, cell }) => html`<td key=${title} class=${kind} data-title=${title}>${cell(row)}</td>`)}
    </tr>
  `;
  return html`
    <table class="items">
      <thead>
        <tr>
          ${ticks && html`<th class="pick" aria-label="Selected" />`}${columns.map(header)}
        </tr>
      </thead>
      <tbody>
        ${table.rows.map(line)}
      </tbody>
    </table>
  `;
}

function Pager({ table, turnTo, refresh }) {
  const { offset, rows, matching, moved } = table;
  const end = offset + rows.length;
  return html`
    <footer class="pager">
      <span class="muted">${`${whole(offset + 1)}–${whole(end)} of ${whole(matching)}`}</span>
      ${moved && html`<button class="plain" onClick=${refresh}>Rows have changed: refresh</button>`}
      ${
        (offset > 0 || end < matching) &&
        html`<div class="buttons">
          <button disabled=${!offset} onClick=${() => turnTo(Math.max(offset - PAGE, 0))}>
            Previous
          </button>
          <button disabled=${end >= matching} onClick=${() => turnTo(offset + PAGE)}>Next</button>
        </div>`
      }
    </footer>
  `;
}
