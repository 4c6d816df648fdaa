// A calibration's settings and criteria, and changing them.

import { Confirm, DialogButton } from "../../components/dialog.js";
import { flagName } from "../../components/flags.js";
import { notify } from "../../components/notice.js";
import { Card, Loading } from "../../components/parts.js";
import { SettingFields, settingsFrom, useRules, valueIn } from "../../components/setting-fields.js";
import { change, pathIn, schemas } from "../../lib/api.js";
import { capital, moment, valueText } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { useOnce } from "../../lib/live.js";
import { useCanEdit } from "../../lib/session.js";
import { CHANGEABLE, CRITERIA, FIXED, SETTINGS, SETTING_LABELS } from "../../words/settings.js";
import { Ending } from "./ending.js";

const NO_CRITERIA = "There are none, so no item gets a verdict or stops early.";
const CRITERIA_NOTE = "What an item must meet for the verdict “pass”. A value on a limit passes.";

export function SettingsTab({ state }) {
  const rules = useRules();
  const reasons = useOnce(schemas, [])?.SettingsChange["x-fixed"];
  const canEdit = useCanEdit();
  if (!rules || !reasons) return html`<section class="card"><${Loading} /></section>`;

  const editButton = (title, names) =>
    canEdit &&
    html`<${DialogButton}
      aria-label="Edit: ${title}"
      dialog=${html`<${Edit} ...${{ title, names, state, rules }} />`}
    >
      Edit
    <//>`;
  const inUse = CRITERIA.filter((name) => String(valueIn(state, name) ?? ""));
  const whyFixed = (name) => `${capital(reasons[name.split(".")[0]].replaceAll("`", ""))}.`;
  return html`
    <div class="stack">
      ${Object.entries(CHANGEABLE).map(
        ([title, names]) => html`
          <${Card} title=${title} buttons=${editButton(title, names)}>
            <${Values} names=${names} state=${state} />
          <//>
        `,
      )}
      <${Card}
        title="Criteria"
        note=${state.criteria ? CRITERIA_NOTE : NO_CRITERIA}
        buttons=${editButton("Criteria", CRITERIA)}
      >
        <${Values} names=${inUse} state=${state} />
      <//>
      <${Card}
        title="Fixed"
        note="Chosen at creation, on ${moment(state.created_at)}. Each says why it can’t change."
      >
        <${Values} names=${FIXED} state=${state} remark=${whyFixed} />
      <//>
      ${canEdit && html`<${Ending} state=${state} />`}
    </div>
  `;
}

function shown(state, name) {
  const value = valueIn(state, name);
  if (name === "criteria.reject_flags") return valueText(value.map(flagName));
  if (name.endsWith("model")) return value.toUpperCase();
  return name === "seed" ? String(value) : valueText(value);
}

const Values = ({ names, state, remark = (name) => SETTINGS[name][1] }) => html`
  <dl class="settings">
    ${names.map(
      (name) => html`
        <div>
          <dt title=${name}>${SETTING_LABELS[name]}</dt>
          <dd>${shown(state, name)}</dd>
          <dd class="muted">${remark(name)}</dd>
        </div>
      `,
    )}
  </dl>
`;

function isSame(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return one === other;
  return Object.keys({ ...one, ...other }).every((name) => isSame(one[name], other[name]));
}

/** It sends only what the user changed, so that a colleague's change to the rest stands. */
function Edit({ title, names, state, rules }) {
  const open = names.filter((name) => name !== "random_examinees" || state.phase === "random");

  async function submit(values) {
    const differs = ([name, value]) => !isSame(value, state[name]);
    const changed = Object.entries(settingsFrom(values, open, rules)).filter(differs);
    if (!changed.length) return notify("Nothing changed");
    const body = { ...Object.fromEntries(changed), note: values.note };
    await change(pathIn(state.id), { method: "PATCH", body });
    notify("Saved");
  }
  return html`
    <${Confirm} title=${title} confirm="Save" wide words=${SETTING_LABELS} submit=${submit}>
      <${SettingFields} names=${open} rules=${rules} settings=${state} />
    <//>
  `;
}
