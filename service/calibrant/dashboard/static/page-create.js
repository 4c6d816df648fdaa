// Creating a calibration from an uploaded bank and list of new items.

import { call, path, settingsSchema } from "./api.js";
import { h } from "./dom.js";
import { form, tell } from "./forms.js";
import { links } from "./links.js";
import { trouble } from "./messages.js";
import { field, heading, loading, options } from "./parts.js";
import { FILE_HINTS } from "./upload.js";

// Each setting's label and hint. Its choices, limits and default come from the API's schema.
const USUAL = {
  model: ["Model", "For new items scored 0 or 1. The bank may mix models."],
  polytomous_model: ["Polytomous model", "For new items with more scores."],
  target_responses: ["Responses per item", "An item retires when it has this many."],
  items_per_examinee: ["New items per examinee"],
};
const FURTHER = {
  selector: ["Selector"],
  estimator: ["Estimator"],
  target_se: ["Target standard error", "Retire an item early once a and every threshold are this precise."],
  max_items_in_field: ["Items in the field at once", "The others wait their turn."],
};

export function createPage() {
  const card = h("section.card", loading());
  settingsSchema().then(
    (schema) => card.replaceChildren(createForm(schema)),
    (refusal) => trouble(refusal.message),
  );
  return h("div.narrow", heading([["Calibrations", links.overview]], "New calibration"), card);
}

function control(name, described) {
  const rule = { ...described.anyOf?.[0], ...described };
  if (rule.enum) {
    // Only the models have no default: left out, they follow the bank.
    const choices = rule.default
      ? rule.enum.map((value) => [value, value])
      : [["", "The bank’s"], ...rule.enum.map((value) => [value, value.toUpperCase()])];
    return h("select", { name }, options(Object.fromEntries(choices), rule.default));
  }
  const step = rule.type === "integer" ? 1 : "any";
  return h("input", {
    name,
    type: "number",
    step,
    min: rule.minimum,
    max: rule.maximum,
    value: rule.default,
  });
}

function createForm(schema) {
  const fields = (settings) =>
    h(
      "div.fields",
      Object.entries(settings).map(([name, [label, hint]]) =>
        field(label, control(name, schema[name]), hint),
      ),
    );
  const scale = Object.assign(control("scale", schema.scale), { required: true });
  const element = form(
    [
      h(
        "div.fields",
        field(
          "Name",
          h("input", { name: "id", required: true, placeholder: "math-2027" }),
          "The id by which your delivery platform calls it.",
        ),
        field(
          "Scaling constant D",
          scale,
          "The D of your bank’s parameters: usually 1 or 1.702. A wrong one rescales every slope.",
        ),
      ),
      field("Operational bank", h("input", { type: "file", name: "bank" }), [
        FILE_HINTS.bank,
        " Leave it out if your platform sends only ability estimates.",
      ]),
      field("Pretest items", h("input", { type: "file", name: "items" }), [
        FILE_HINTS.items,
        " You can add more later.",
      ]),
      fields(USUAL),
      h("details", h("summary", "More settings"), fields(FURTHER)),
    ],
    [h("a.button", { href: links.overview }, "Cancel"), h("button.primary", "Create")],
    () => create(element),
  );
  return element;
}

async function create(element) {
  const [body, settings] = [new FormData(), {}];
  for (const input of element.querySelectorAll("[name]")) {
    if (!input.value) continue;
    if (input.files) body.set(input.name, input.files[0]);
    else settings[input.name] = input.type === "number" ? input.valueAsNumber : input.value.trim();
  }
  body.set("settings", JSON.stringify(settings));
  const { id, warnings } = await call(path("files", "calibrations"), { body });
  if (warnings.length) await tell("Created, with warnings", warnings);
  location.hash = links.calibration(id);
}
