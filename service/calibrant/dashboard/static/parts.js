// Small pieces that several pages use.

import { h } from "./dom.js";

export const STATUSES = ["active", "paused", "retired", "approved", "withdrawn"];

export const capital = (word) => word[0].toUpperCase() + word.slice(1);
export const badge = (kind, text = capital(kind)) => h(`span.badge.${kind}`, text);
export const statusBadge = (item) => badge(item.queued ? "queued" : item.status);
export const loading = () => h("p.empty.loading", "Loading…");

export const stat = (label, value, note) =>
  h("div.stat", h("dt", label), h("dd.value", value), h("dd.note", note));

export const meter = (value, max, label) =>
  h("progress", { value, max: max || 1, "aria-label": label });

/** `trail` holds a text and a link for each page above this one. */
export const heading = (trail, title, ...rest) =>
  h(
    "header.heading",
    trail.length > 0 &&
      h(
        "nav.trail",
        { "aria-label": "Breadcrumb" },
        trail.map(([text, href]) => h("a", { href }, text)),
      ),
    h("h1", { tabindex: -1 }, title),
    rest,
  );

export const card = (title, note, ...content) =>
  h("section.card", { key: title }, h("h2", title), note && h("p.muted", note), content);

export const field = (label, control, hint) =>
  h("div.field", h("label", h("span", label), control), hint && h("small", hint));

/** `choices` maps each value to its text. */
export const options = (choices, chosen) =>
  Object.entries(choices).map(([value, text]) =>
    h("option", { key: value, value, selected: value === chosen }, text),
  );

export const plainTable = (header, rows) =>
  h(
    "div.scroll",
    h(
      "table.plain",
      h(
        "thead",
        h(
          "tr",
          header.map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      h(
        "tbody",
        rows.map(([first, ...rest]) =>
          h(
            "tr",
            h("th", { scope: "row" }, first),
            rest.map((cell) => h("td", cell)),
          ),
        ),
      ),
    ),
  );
