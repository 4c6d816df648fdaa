// Reading a form, and saying what is wrong with it in the words of its own labels.

import { valueText } from "./format.js";

/** An error that one control is to blame for. */
export class FieldError extends Error {
  constructor(control, message) {
    super(message);
    this.control = control;
  }
}

const controlsOf = (form) => [...form.querySelectorAll("[name]:enabled")];
const labelOf = (control) => control.closest("[data-label]")?.dataset.label ?? control.name;

/** By each control's name: a number or trimmed text, a boolean, or a File. Empty is null. */
export async function valuesOf(form) {
  const values = {};
  for (const control of controlsOf(form)) {
    if (!control.validity.valid) throw new FieldError(control, complaint(control));
    if (control.type !== "radio" || control.checked) values[control.name] = await valueOf(control);
  }
  return values;
}

/** The lines of a text area's value that hold something, trimmed. */
export const linesIn = (text) => (text ?? "").split("\n").flatMap((line) => line.trim() || []);

function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  if (!control.value.trim()) return null;
  if (control.type === "file") return copyOf(control);
  return control.type === "number" ? control.valueAsNumber : control.value.trim();
}

// A browser refuses to read a file that has changed on disk since it was chosen.
async function copyOf(control) {
  const [file] = control.files;
  try {
    return new File([await file.arrayBuffer()], file.name);
  } catch {
    control.value = "";
    throw new FieldError(control, `${file.name} has changed since you chose it. Choose it again.`);
  }
}

function complaint(control) {
  const { validity, type, min, max } = control;
  const missing = { file: "choose a file", radio: "choose one" }[type] ?? "fill this in";
  const causes = [
    [validity.badInput, type === "number" ? "enter a number" : "fill in every part"],
    [validity.valueMissing, missing],
    [validity.rangeUnderflow, `the least is ${valueText(Number(min))}`],
    [validity.rangeOverflow, `the most is ${valueText(Number(max))}`],
    [validity.stepMismatch, "enter a whole number"],
  ];
  const cause = causes.find(([holds]) => holds)?.[1] ?? control.validationMessage;
  return `${labelOf(control)}: ${cause}.`;
}

// Quoted text, which is a user's and stays; or a name, in backticks or not, and any colon after it.
const NAME = /(?<!\w)'[^']*'|"[^"]*"|(`?)\b([a-z]\w*(?:\.\w+)*)\1(:?)/g;

/**
 * The service's refusal, with labels in place of the API's names, and the first control that it
 * names. `words` has the labels of any names that the form has no control for.
 */
export function inOwnWords(refusal, form, words = {}) {
  if (refusal instanceof FieldError) return refusal;
  const controls = controlsOf(form);
  let blamed;
  const message = refusal.message.replace(NAME, (text, tick, name, colon, at, whole) => {
    const startsCause = colon && (at === 0 || whole.slice(0, at).endsWith("; "));
    // A plain word, such as "model", may be only a word.
    if (!name || !(tick || startsCause || name.includes("_"))) return text;
    const control = controlFor(name, controls);
    const label = control ? labelOf(control) : Object.hasOwn(words, name) && words[name];
    blamed ??= control;
    if (!label) return text;
    return startsCause ? `${label}:` : `“${label}”${colon}`;
  });
  return new FieldError(blamed, message.replaceAll("Input should", "it should"));
}

/** The control with that name, or with a name that it is a part or the end of. */
const controlFor = (name, controls) =>
  controls.find((each) => each.name === name) ??
  controls.find(
    (each) =>
      (each.type === "textarea" && name.startsWith(`${each.name}.`)) ||
      each.name.endsWith(`.${name}`),
  );
