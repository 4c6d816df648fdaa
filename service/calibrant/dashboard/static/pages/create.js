// Creating a calibration from an uploaded bank and list of new items.

import { warn } from "../components/dialog.js";
import { Input } from "../components/fields.js";
import { Form } from "../components/form.js";
import { notify } from "../components/notice.js";
import { Cautions, Heading, Loading } from "../components/parts.js";
import {
  SettingField,
  SettingFields,
  settingsFrom,
  useRules,
} from "../components/setting-fields.js";
import { FileField } from "../components/upload/file-field.js";
import { FirstItems, inspect } from "../components/upload/inspection.js";
import { optionsFrom, refuseFile, reworded } from "../components/upload/options.js";
import { change, formData, given, path } from "../lib/api.js";
import { valuesOf } from "../lib/form-values.js";
import { html, useRef, useState } from "../lib/html.js";
import { goTo, links, place } from "../lib/links.js";
import { CHANGEABLE, CRITERIA, FIXED } from "../words/settings.js";

const USUAL = ["model", "polytomous_model", "target_responses", "items_per_examinee"];
const SETTINGS = [...Object.values(CHANGEABLE).flat(), ...FIXED];
const FURTHER = SETTINGS.filter((name) => name !== "scale" && !USUAL.includes(name));

export function CreatePage() {
  const rules = useRules();
  return html`
    <div class="narrow">
      <${Heading} trail=${[["Calibrations", links.overview]]} title="New calibration" />
      <section class="card">
        ${rules ? html`<${CreateForm} rules=${rules} />` : html`<${Loading} />`}
      </section>
    </div>
  `;
}

async function create(values, rules) {
  const { id, bank, items } = values;
  const chosen = settingsFrom(values, [...SETTINGS, ...CRITERIA], rules);
  const body = formData({
    settings: JSON.stringify({ id, ...Object.fromEntries(given(chosen)) }),
    bank,
    items,
    bank_options: await optionsFrom(values, "bank"),
    items_options: await optionsFrom(values, "items"),
  });
  const created = await change(path("files", "calibrations"), { body }).catch((refusal) => {
    const which = items && refusal.message.startsWith(items.name) ? "items" : "bank";
    refuseFile(refusal, which, which);
  });
  notify(`Created: ${created.id}`);
  if (place.get().create) goTo(links.calibration(created.id));
  warn(
    "Created, with warnings",
    created.warnings.map((each) => reworded(each, "bank")),
  );
}

function CreateForm({ rules }) {
  const [sending, setSending] = useState(false);
  const [readings, readFiles] = useReadings();

  async function submit(values) {
    setSending(true);
    await create(values, rules).finally(() => setSending(false));
  }
  // A file that is taken away leaves no outline.
  const onChange = (event) =>
    (event.target.name === "scale" || !event.target.value) && readFiles(event);
  const buttons = html`
    <button type="button" disabled=${sending} onClick=${() => goTo(links.overview)}>Cancel</button>
    <button class="primary">Create</button>
  `;
  const file = (which, label, hint) => html`
    <div class="upload" data-file=${which}>
      <${FileField} name=${which} which=${which} label=${label} hint=${hint} />
      ${readings[which] && html`<section class="preview" aria-label="How it is read">${readings[which]}</section>`}
    </div>
  `;
  const folded = (title, names) => html`
    <details>
      <summary>${title}</summary>
      <${SettingFields} names=${names} rules=${rules} />
    </details>
  `;
  return html`
    <${Form} submit=${submit} buttons=${buttons} onOutlined=${readFiles} onChange=${onChange}>
      <div class="fields">
        <${Input}
          name="id"
          label="Name"
          hint="The id by which your delivery platform calls it."
          placeholder="math-2027"
          required
        />
        <${SettingField} name="scale" rule=${rules("scale")} required />
      </div>
      ${file("bank", "Operational bank", "Leave it out if your platform sends only ability estimates.")}
      ${file("items", "Pretest items", "You can add more later.")}
      <${SettingFields} names=${USUAL} rules=${rules} />
      ${folded("Criteria for a verdict", CRITERIA)} ${folded("More settings", FURTHER)}
    <//>
  `;
}

/** How each file is read, and a handler that asks again when a field that bears on one changes. */
function useReadings() {
  const [readings, setReadings] = useState({});
  const turns = useRef({ bank: 0, items: 0 }).current;

  async function read({ target }) {
    const which = target.name === "scale" ? "bank" : target.closest("[data-file]")?.dataset.file;
    if (!which) return;
    const turn = ++turns[which];
    const reading = await readingOf(target.form, which);
    if (turn === turns[which]) setReadings((all) => ({ ...all, [which]: reading }));
  }
  return [readings, read];
}

async function readingOf(form, which) {
  const cautions = (texts) =>
    html`<${Cautions} texts=${texts.map((each) => reworded(each, which))} />`;
  const scale = form.elements.scale;
  try {
    const values = await valuesOf(form.querySelector(`[data-file=${which}]`));
    if (!values[which]) return null;
    if (which === "bank" && !scale.validity.valid)
      return "Give the scaling constant D to see its items.";
    const inspection = await inspect(values, which, which, which === "bank" ? scale.value : null);
    return [cautions(inspection.warnings), html`<${FirstItems} inspection=${inspection} />`];
  } catch (refusal) {
    return cautions([refusal.message]);
  }
}
