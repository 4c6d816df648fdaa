// Creating a calibration from an uploaded bank and list of new items.

import { warn } from "../components/dialog.js";
import { Input } from "../components/fields.js";
import { Form } from "../components/form.js";
import { Heading, Loading } from "../components/parts.js";
import {
  SettingField,
  SettingFields,
  settingsFrom,
  useRules,
} from "../components/setting-fields.js";
import { change, formData, given, path } from "../lib/api.js";
import { html } from "../lib/html.js";
import { goTo, links } from "../lib/links.js";

const USUAL = ["model", "polytomous_model", "target_responses", "items_per_examinee"];
const FURTHER = ["selector", "estimator", "target_se", "max_items_in_field"];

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

function CreateForm({ rules }) {
  async function submit({ id, bank, items, ...values }) {
    const chosen = settingsFrom(values, ["scale", ...USUAL, ...FURTHER], rules);
    const settings = JSON.stringify({ id, ...Object.fromEntries(given(chosen)) });
    const created = await change(path("files", "calibrations"), {
      body: formData({ settings, bank, items }),
    });
    goTo(links.calibration(created.id));
    warn("Created, with warnings", created.warnings);
  }
  const buttons = html`<a class="button" href=${links.overview}>Cancel</a
    ><button class="primary">Create</button>`;
  return html`
    <${Form} submit=${submit} buttons=${buttons}>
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
      <${Input} name="bank" label="Operational bank" type="file" />
      <${Input} name="items" label="Pretest items" type="file" />
      <${SettingFields} names=${USUAL} rules=${rules} />
      <details>
        <summary>More settings</summary>
        <${SettingFields} names=${FURTHER} rules=${rules} />
      </details>
    <//>
  `;
}
