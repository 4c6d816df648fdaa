// A form's fields. Name each as the API does, so that a refusal can be put in its label's words.
// `value` and `checked` say only how a field starts: a live page never overwrites what is typed.

import { html, useId } from "../lib/html.js";

const LONGEST_NOTE = 2000;

function Field({ label, hint, control }) {
  const id = useId();
  return html`
    <div class="field" data-label=${label}>
      <label for=${id}>${label}</label>
      ${control({ id, "aria-describedby": hint ? `${id}-hint` : null })}
      ${hint && html`<small id="${id}-hint">${hint}</small>`}
    </div>
  `;
}

const field =
  (control) =>
  ({ label, hint, ...rest }) =>
    html`<${Field} label=${label} hint=${hint} control=${(ids) => control({ ...ids, ...rest })} />`;

/** Any `type` of input: text, number, file and so on. */
export const Input = field(
  ({ value, ...rest }) => html`<input defaultValue=${value ?? ""} ...${rest} />`,
);

export const TextArea = field(
  ({ value, ...rest }) => html`<textarea rows="2" defaultValue=${value ?? ""} ...${rest} />`,
);

/** `choices` maps each value to its text, as an object or as a list of pairs. */
export const Select = field(
  ({ choices, value, ...rest }) =>
    html`<select ...${rest}>
      ${options(choices, value)}
    </select>`,
);

const pairs = (choices) => (Array.isArray(choices) ? choices : Object.entries(choices));

export const options = (choices, chosen) =>
  pairs(choices).map(
    ([value, text]) =>
      html`<option key=${value} value=${value} selected=${value === chosen}>${text}</option>`,
  );

export const Check = ({ label, hint, checked, type = "checkbox", ...rest }) => html`
  <label class="check" data-label=${type === "checkbox" ? label : null}>
    <input type=${type} defaultChecked=${Boolean(checked)} ...${rest} />
    <span>${label}${hint && html`<small>${hint}</small>`}</span>
  </label>
`;

/** Radio buttons, one of which must be chosen. */
export const Choices = ({ label, choices, value, ...rest }) => html`
  <fieldset class="choices" data-label=${label}>
    <legend>${label}</legend>
    ${pairs(choices).map(
      ([each, text]) =>
        html`<${Check}
          type="radio"
          label=${text}
          value=${each}
          checked=${each === value}
          required
          ...${rest}
        />`,
    )}
  </fieldset>
`;

export const Note = () => html`
  <${TextArea}
    name="note"
    label="Note"
    maxlength=${LONGEST_NOTE}
    hint="Why, for the history. Viewers read it, so name no examinee."
  />
`;
