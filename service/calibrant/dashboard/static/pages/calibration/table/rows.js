// A page of a table: its header, which sorts, its rows, and the way to the other pages.

import { whole } from "../../../lib/format.js";
import { html } from "../../../lib/html.js";
import { Tick } from "./selection.js";
import { PAGE } from "./view.js";

export function Rows({ table, columns, view, change, ticks }) {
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

export function Pager({ table, turnTo, refresh }) {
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
