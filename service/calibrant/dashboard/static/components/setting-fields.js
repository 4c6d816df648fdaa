// Fields for a calibration's settings. Their choices, limits and defaults are the API's own.

import { schemas } from "../lib/api.js";
import { linesIn } from "../lib/form-values.js";
import { html } from "../lib/html.js";
import { useOnce } from "../lib/live.js";
import { SETTINGS } from "../words/settings.js";
import { Check, Input, Select, TextArea } from "./fields.js";
import { flagName } from "./flags.js";

const NOT_CHOSEN = { model: "The bank’s", polytomous_model: "The bank’s" };
const EXAMPLES = { content_limits: "algebra = 2", dif_reference: "group = en" };

/** A function that gives the schema of a setting, such as `criteria.min_a`. Undefined at first. */
export function useRules() {
  const all = useOnce(schemas, []);
  function plain(described) {
    const rule = { ...described.anyOf?.[0], ...described };
    return rule.$ref ? { ...all[rule.$ref.split("/").at(-1)], ...rule } : rule;
  }
  const part = (rule, name) => plain(rule.properties[name]);
  return all && ((name) => name.split(".").reduce(part, all.CalibrationCreate));
}

export const valueIn = (settings, name) =>
  name.split(".").reduce((value, part) => value?.[part], settings);

/** Without `settings`, each field starts at its default. */
export const SettingFields = ({ names, rules, settings }) => html`
  <div class="fields">
    ${names.map((name) => {
      const rule = rules(name);
      const value = valueIn(settings, name) ?? rule.default;
      // Left empty, a setting that has a value and can't be null would be refused.
      const required = value != null && !rule.anyOf;
      return html`<${SettingField} key=${name} ...${{ name, rule, value, required }} />`;
    })}
  </div>
`;

export function SettingField({ name, rule, value, required }) {
  const [label, hint] = SETTINGS[name];
  const field = { name, label, hint };
  if (rule.type === "boolean") return html`<${Check} ...${field} checked=${value} />`;
  if (rule.type === "array")
    return html`<${Flags} ...${field} all=${rule.items.enum} value=${value} />`;
  if (rule.type === "object") {
    const text = Object.entries(value ?? {})
      .map((pair) => pair.join(" = "))
      .join("\n");
    return html`<${TextArea} ...${field} value=${text} placeholder=${EXAMPLES[name]} />`;
  }
  if (rule.enum) {
    const choices = rule.enum.map((each) => [each, name in NOT_CHOSEN ? each.toUpperCase() : each]);
    if (!rule.default) choices.unshift(["", NOT_CHOSEN[name] ?? "Any"]);
    return html`<${Select} ...${field} choices=${choices} value=${value} />`;
  }
  const limits = {
    min: rule.minimum,
    max: rule.maximum,
    step: rule.type === "integer" ? 1 : "any",
  };
  return html`<${Input}
    ...${field}
    ...${limits}
    type="number"
    value=${value}
    required=${required}
  />`;
}

const Flags = ({ name, label, hint, all, value }) => html`
  <fieldset class="several" data-label=${label}>
    <legend>${label}<small>${hint}</small></legend>
    ${all.map((flag) => html`<${Check} name="${name}.${flag}" label=${flagName(flag)} checked=${value?.includes(flag)} />`)}
  </fieldset>
`;

/** The settings in `names`, as the API takes them, from the values of their fields. */
export function settingsFrom(values, names, rules) {
  const settings = {};
  for (const name of names) {
    const [outer, inner] = name.split(".");
    const value = settingFrom(values, name, rules(name));
    settings[outer] = inner ? { ...settings[outer], [inner]: value } : value;
  }
  // Criteria with no limit would still give verdicts.
  const isLimit = ([name, value]) => name !== "stop_early" && value !== null && value.length !== 0;
  if (settings.criteria && !Object.entries(settings.criteria).some(isLimit))
    settings.criteria = null;
  return settings;
}

function settingFrom(values, name, rule) {
  if (rule.type === "array") return rule.items.enum.filter((each) => values[`${name}.${each}`]);
  if (rule.type !== "object") return values[name];
  return Object.fromEntries(linesIn(values[name]).map((line) => pairIn(line, name)));
}

function pairIn(line, name) {
  const [, key, value] = line.match(/^(.+?)\s*=\s*([^=]+)$/) ?? [];
  if (key) return [key, name === "content_limits" && /^\d+$/.test(value) ? Number(value) : value];
  throw new Error(`${name}: write each on a line of its own, such as "${EXAMPLES[name]}".`);
}
