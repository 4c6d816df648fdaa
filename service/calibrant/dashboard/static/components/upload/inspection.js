// The first items of a file, as the service reads them.

import { call, formData, path } from "../../lib/api.js";
import { count, decimal, valueText } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { fieldLabel } from "../../words/changes.js";
import { PlainTable } from "../parts.js";
import { optionsFrom } from "./options.js";

const ROWS_SHOWN = 5;
const FIELDS = [
  "model",
  "a",
  "b",
  "c",
  "thresholds",
  "max_score",
  "key",
  "label",
  "content",
  "set",
  "groups",
];
const PARAMETERS = ["a", "b", "c"];

/** The inspection of the file in the upload `name`. */
export async function inspect(values, name, which, scale) {
  const options = await optionsFrom(values, name);
  const body = formData({ file: values[name], which, scale, options });
  return call(path("files", "inspect"), { body, query: { limit: ROWS_SHOWN } });
}

export function FirstItems({ inspection }) {
  const items = [...inspection.operational_items, ...inspection.pretest_items];
  const used = FIELDS.filter((name) =>
    items.some((item) => item[name]?.length ?? item[name] != null),
  );
  const cell = (item, name) => (PARAMETERS.includes(name) ? decimal : valueText)(item[name]);
  const first = inspection.count > items.length ? ` The first ${items.length}:` : "";
  return html`
    <p>${`${count(inspection.count, "item")} in the file.${first}`}</p>
    <${PlainTable}
      header=${["Item", ...used.map(fieldLabel)]}
      rows=${items.map((item) => [item.id, ...used.map((name) => cell(item, name))])}
    />
  `;
}
