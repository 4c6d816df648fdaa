// A table of pretest or operational items. The service sorts, filters and cuts it into pages.

import { call, path } from "./api.js";
import { h, patch } from "./dom.js";
import { whole } from "./format.js";
import { bankColumns, pretestColumns } from "./item-columns.js";
import { itemFilters } from "./item-filters.js";
import { MOST_AT_ONCE, itemSelection } from "./item-selection.js";
import { links } from "./links.js";
import { loading } from "./parts.js";

const PAGE = 50;

export function itemTable({ calibration, tab, ...place }, refresh) {
  const pretest = tab !== "bank";
  const { search, status, flag, sort, descending } = place;
  const view = { search, status, flag, sort, descending, offset: Number(place.offset) || 0 };
  const [body, footer] = [h("div", loading()), h("footer.pager")];
  let shown, columns;
  let asked = true; // whether the next table comes at the user's own request

  const fetchTable = (page) =>
    call(path("calibrations", calibration, pretest ? "item-table" : "bank-table"), {
      query: { ...view, ...page },
    });

  function change(changes) {
    Object.assign(view, { offset: 0 }, changes);
    history.replaceState(null, "", links.calibration(calibration, { tab, ...view }));
    asked = true;
    refresh();
  }

  // An action must never reach items that a new filter has hidden.
  const filters = itemFilters(view, pretest, (changes) => (selection.clear(), change(changes)));
  const selection = itemSelection(calibration, {
    loadAll: async () => (await fetchTable({ offset: 0, limit: MOST_AT_ONCE })).rows,
    redraw: () => shown && draw(),
    acted: () => change({ offset: view.offset }),
  });

  function show(table, state) {
    if (view.offset && !table.rows.length) return change({});
    columns = pretest ? pretestColumns(state) : bankColumns();
    shown = !asked && isInUse() && shown.rows.length ? inPlace(table, shown.rows) : table;
    asked = false;
    filters.show(table.flags);
    draw();
  }

  function isInUse() {
    const pointed = matchMedia("(hover: hover)").matches && body.querySelector("tbody:hover");
    const marked = !getSelection().isCollapsed && body.contains(getSelection().anchorNode);
    return pointed || marked || body.querySelector("tbody:focus-within");
  }

  function header({ sort, title, hint, kind }) {
    const sorted = () => sort === (view.sort ?? "flags");
    const onclick = () => change({ sort, descending: sorted() && !view.descending ? "true" : "" });
    const order = sorted() && (view.descending ? "descending" : "ascending");
    return h(
      `th.${kind}`,
      { scope: "col", "aria-sort": order },
      h("button", { title: hint, onclick }, title),
    );
  }

  const line = (row) =>
    h(
      "tr",
      { key: row.id },
      pretest && h("td.pick", selection.box([row], `Select ${row.id}`)),
      columns.map(({ kind, title, cell }) => h(`td.${kind}`, { "data-title": title }, cell(row))),
    );

  function turn(text, by, possible) {
    const onclick = () => {
      change({ offset: Math.max(view.offset + by, 0) });
      element.scrollIntoView();
    };
    return h("button", { key: text, disabled: !possible, onclick }, text);
  }

  function draw() {
    const { rows, matching, total, moved } = shown;
    const end = view.offset + rows.length;
    const all = pretest && h("th.pick", selection.box(rows, "Select this page"));
    patch(
      body,
      rows.length
        ? h(
            "table.items",
            h("thead", h("tr", all, columns.map(header))),
            h("tbody", rows.map(line)),
          )
        : h("p.empty", total ? "No item passes these filters." : "There are no items here."),
    );
    patch(
      footer,
      rows.length > 0 && [
        h("span.muted", `${whole(view.offset + 1)}–${whole(end)} of ${whole(matching)}`),
        moved &&
          h(
            "button.plain",
            { onclick: () => change({ offset: view.offset }) },
            "Rows have changed: refresh",
          ),
        matching > PAGE &&
          h(
            "div.buttons",
            turn("Previous", -PAGE, view.offset),
            turn("Next", PAGE, end < matching),
          ),
      ],
    );
    selection.show(shown);
  }

  const element = h("section.card.table", filters.element, body, footer, selection.element);
  return { element, load: () => fetchTable({ limit: PAGE }), show };
}

/** New values in the old order, so that no row slides from under a pointer or the keyboard. */
function inPlace(table, before) {
  const fresh = new Map(table.rows.map((row) => [row.id, row]));
  const ids = (rows) => rows.map((row) => row.id).join("/");
  return {
    ...table,
    rows: before.map((row) => fresh.get(row.id) ?? row),
    moved: ids(before) !== ids(table.rows),
  };
}
