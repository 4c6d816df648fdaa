// From an upload's fields to the API's FileOptions, and from the service's advice back to them.
// The fields of the upload `bank` are `bank`, `bank.sheet` and so on, and `bank.column:HEADING`.

import { FieldError } from "../../lib/form-values.js";
import { KINDS, OPTIONS } from "../../words/files.js";

export const LEAVE_OUT = "-";

export const columnField = (name, heading) => `${name}.column:${heading}`;

/** As the JSON that goes beside the file. */
export async function optionsFrom(values, name) {
  const options = { columns: typedColumns(values[`${name}.columns`]), ignore: [] };
  const ofColumns = columnField(name, "");
  for (const [field, value] of Object.entries(values)) {
    if (!field.startsWith(ofColumns) || !value) continue;
    const heading = field.slice(ofColumns.length);
    if (value === LEAVE_OUT) options.ignore.push(heading);
    else if (!Object.hasOwn(options.columns, value)) options.columns[value] = heading;
    else
      throw new FieldError(null, `${options.columns[value]} and ${heading} are read as the same.`);
  }
  for (const [option, { list }] of Object.entries(OPTIONS)) {
    const value = values[`${name}.${option}`];
    if (value instanceof File) options[option] = await value.text();
    else if (value != null) options[option] = list ? value.split(/\s*,\s*/).filter(Boolean) : value;
  }
  return JSON.stringify(options);
}

const typedColumns = (text) =>
  Object.fromEntries(
    [...(text ?? "").matchAll(/^\s*(\S+?)\s*=\s*(.*\S)/gm)].map((each) => each.slice(1)),
  );

const MAPPING = /--column '?([\w.]+)=((?<=--column '.*=)[^']*(?=')|[^\s,]*[^\s,.])'?/g;
const IGNORING = /--ignore(?: '(?:\w+:)?([^']*)'| (?:bank|items):([^\s,]*[^\s,.])| HEADING)?/g;

/**
 * The service advises the command line's options. This names the upload's fields in their place,
 * by `call(option)`, which by default gives the label.
 */
export function reworded(text, which, call = (option) => `“${OPTIONS[option].label}”`) {
  const { fields } = KINDS[which];
  const readAs = (field) =>
    field === "FIELD" ? "“Read as”" : `“Read as: ${fields[field] ?? field}”`;
  const on = (heading) => (heading && heading !== "HEADING" ? ` for ${heading}` : "");
  return text
    .replace(MAPPING, (_, field, heading) => readAs(field) + on(heading))
    .replace("--column", "“Read as”")
    .replace(IGNORING, (_, quoted, bare) => `“Leave out”${on(quoted ?? bare)}`)
    .replace(/--([a-z-]+)(?: FILE)?|^options: (\w+)(?=:)/g, (whole, flag, named) => {
      const option = (flag ?? named).replaceAll("-", "_");
      return Object.hasOwn(OPTIONS, option) ? call(option) : whole;
    });
}

/** Throws the refusal of a file so that its form points out any field that it advises. */
export function refuseFile(refusal, name, which) {
  refusal.message = reworded(refusal.message, which, (option) => `\`${name}.${option}\``);
  throw refusal;
}
