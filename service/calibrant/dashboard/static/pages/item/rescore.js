// Rescoring or dropping one item's responses, with a preview and an undo.

import { ConfirmChange } from "../../components/corrections.js";
import { DialogButton } from "../../components/dialog.js";
import { Check, Choices, Input } from "../../components/fields.js";
import { change, pathIn } from "../../lib/api.js";
import { count, percent } from "../../lib/format.js";
import { html, useState } from "../../lib/html.js";
import { useCanEdit } from "../../lib/session.js";

const WAYS = {
  key: "Score the options by another key",
  reverse: "Reverse the scores, which were the wrong way round",
  drop: "Drop them: they stay stored, and stop counting",
};

/** A key is one option or a list of them. */
export const optionsIn = (key) => [key ?? []].flat();
export const keyText = (key) => optionsIn(key).join(" and ");

// Only a pretest item has statistics, and only its answers can name their options.
export const optionsChosen = (item) => (item.max_score === 1 && item.statistics?.options) || [];

function waysFor(item) {
  const { length } = optionsChosen(item);
  // Among three options or more, reversing would count wrong ones as right.
  return [length > 0 && "key", length <= 2 && "reverse", "drop"].filter(Boolean);
}

function KeyChoice({ item }) {
  const ticked = optionsIn(item.suggested_key ?? item.key);
  return html`
    <fieldset class="choices" data-label="Right options">
      <legend>Right options</legend>
      ${optionsChosen(item).map(({ option, share, is_key: isKey }, k) => {
        const suggested = optionsIn(item.suggested_key).includes(option);
        const notes = [
          `Chosen by ${percent(share)}`,
          isKey && "now scored right",
          suggested && "suggested",
        ];
        return html`<${Check}
          name="key.${k}"
          label=${option}
          hint=${notes.filter(Boolean).join(", ")}
          checked=${ticked.includes(option)}
        />`;
      })}
      <small>Later answers are scored by this key too, whatever score comes with them.</small>
    </fieldset>
  `;
}

const Before = () => html`
  <${Input}
    name="before"
    type="datetime-local"
    label="Only those before"
    hint="When the key was corrected on the delivery platform, in your time zone. Left empty: all so far."
  />
`;

function correctionIn(item, values) {
  if (values.way !== "key") {
    return { [values.way]: true, before: values.before && new Date(values.before).toISOString() };
  }
  const key = optionsChosen(item).flatMap(({ option }, k) => (values[`key.${k}`] ? option : []));
  if (!key.length) throw new Error("Tick the right option.");
  return { key };
}

/** `role` says which scores, of an item that has been both. With a `way`, it previews at once. */
export function Rescore({ calibration, item, role = "pretest", way: first }) {
  const ways = waysFor(item);
  const [way, setWay] = useState(first ?? ways[0]);

  function request(values, dryRun) {
    const body = { item: item.id, role, note: values.note, ...correctionIn(item, values) };
    return change(pathIn(calibration, "corrections", "rescore"), { body, dryRun });
  }
  const done = ({ responses }) =>
    `${way === "drop" ? "Dropped" : "Rescored"}: ${count(responses, "response")} to ${item.id}`;
  return html`
    <${ConfirmChange}
      title="Correct the responses to ${item.id}"
      confirm=${way === "drop" ? "Drop" : "Rescore"}
      atOnce=${Boolean(first)}
      ...${{ calibration, request, done }}
    >
      <${Choices}
        name="way"
        label="The responses so far"
        choices=${ways.map((each) => [each, WAYS[each]])}
        value=${way}
        onChange=${({ target }) => setWay(target.value)}
      />
      ${way === "key" ? html`<${KeyChoice} item=${item} />` : html`<${Before} />`}
    <//>
  `;
}

export const RescoreButton = (props) =>
  useCanEdit() &&
  props.item.responses > 0 &&
  html`<${DialogButton} dialog=${html`<${Rescore} ...${props} />`}>Rescore<//>`;
