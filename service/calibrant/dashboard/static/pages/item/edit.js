// Changing how an item is described. Only what the user changed is sent.

import { Confirm } from "../../components/dialog.js";
import { Input, TextArea } from "../../components/fields.js";
import { notify } from "../../components/notice.js";
import { change, pathIn } from "../../lib/api.js";
import { linesIn } from "../../lib/form-values.js";
import { html } from "../../lib/html.js";
import { fieldLabel } from "../../words/changes.js";
import { optionsChosen, optionsIn } from "./rescore.js";

export const FIELDS = {
  label: {},
  content: {},
  key: { isList: true, hint: "One right option a line." },
  set: { hint: "Items of one set are given whole, in a row." },
  groups: {
    isList: true,
    hint: "One a line. Only these groups get the item; left empty, any does.",
  },
  requires: { isList: true, hint: "Operational items, one a line. An examinee must have met one." },
  enemies: { isList: true, hint: "Items that no examinee may meet with this one, one a line." },
  b_guess: { type: "number", step: "any", hint: "The author’s guess of b." },
};

const asTyped = (item, name) =>
  FIELDS[name].isList ? optionsIn(item[name]).join("\n") || null : item[name];

// Once options are stored, a new key changes scores, and that deserves Rescore's preview.
const editable = (item) =>
  Object.keys(FIELDS).filter(
    (name) => name in item && !(name === "key" && optionsChosen(item).length),
  );

export const DescriptionFields = ({ item }) => html`
  <div class="fields">
    ${editable(item).map((name) => {
      const { isList, ...rest } = FIELDS[name];
      return html`<${isList ? TextArea : Input}
        name=${name}
        label=${fieldLabel(name)}
        value=${asTyped(item, name)}
        ...${rest}
      />`;
    })}
  </div>
`;

function asSent(name, value) {
  if (!FIELDS[name].isList) return value;
  const lines = linesIn(value);
  return name === "key" && lines.length < 2 ? (lines[0] ?? null) : lines;
}

/** Those of the `DescriptionFields` that differ from the item's, as the API takes them. */
export function changedFields(item, values) {
  const changed = editable(item).filter((name) => values[name] !== asTyped(item, name));
  return Object.fromEntries(changed.map((name) => [name, asSent(name, values[name])]));
}

export function Edit({ calibration, item }) {
  async function submit(values) {
    const body = { ...changedFields(item, values), note: values.note };
    await change(pathIn(calibration, "items", item.id), { method: "PATCH", body });
    notify(`Saved: ${item.id}`);
  }
  return html`
    <${Confirm} title="Edit ${item.id}" confirm="Save" wide submit=${submit}>
      <${DescriptionFields} item=${item} />
      ${!editable(item).includes("key") && html`<p class="muted">To change the key, use Rescore.</p>`}
    <//>
  `;
}
