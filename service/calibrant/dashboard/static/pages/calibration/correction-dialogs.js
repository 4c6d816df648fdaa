// Making a correction that concerns examinees, and not one item's key.

import { ConfirmChange } from "../../components/corrections.js";
import { DialogButton } from "../../components/dialog.js";
import { Choices, Input, TextArea } from "../../components/fields.js";
import { change, path, pathIn } from "../../lib/api.js";
import { linesIn } from "../../lib/form-values.js";
import { count } from "../../lib/format.js";
import { html, useContext, useState } from "../../lib/html.js";
import { Account } from "../../lib/session.js";
import { SETTING_LABELS } from "../../words/settings.js";

/** `body(values)` gives the request of the correction `kind`. */
function Correct({ state, kind, body = (values) => values, ...rest }) {
  const request = (values, dryRun) =>
    change(pathIn(state.id, "corrections", kind), { body: body(values), dryRun });
  const done = ({ responses }) => `Corrected: ${count(responses, "response")}`;
  return html`<${ConfirmChange}
    calibration=${state.id}
    request=${request}
    done=${done}
    ...${rest}
  />`;
}

const ExamineeIds = () =>
  html`<${TextArea}
    name="examinees"
    label="Examinee ids"
    hint="One on each line."
    rows="4"
    required
  />`;
const withIds = ({ examinees, note }) => ({ examinees: linesIn(examinees), note });

const Void = ({ state }) => html`
  <${Correct} state=${state} kind="void" body=${withIds} title="Void tests" confirm="Void">
    <p>These examinees’ pretest responses stop counting, and stay stored.</p>
    <${ExamineeIds} />
  <//>
`;

const RapidGuesses = ({ state }) => html`
  <${Correct}
    state=${state}
    kind="rapid-guesses"
    title="Leave out rapid guesses"
    confirm="Leave out"
  >
    <p>Quicker answers, past and future, stop counting. To bring any back, undo the correction.</p>
    <${Input}
      name="min_response_seconds"
      label=${SETTING_LABELS.min_response_seconds}
      type="number"
      min="0"
      step="any"
      value=${state.min_response_seconds || null}
      required
    />
  <//>
`;

function scoreIn(line) {
  const [, examinee, score] = line.match(/^(.+?)\s*[=,;\t]\s*(\d+)$/) ?? [];
  if (!examinee) throw new Error(`scores: "${line}" is not like "e1 = 1".`);
  return [examinee, Number(score)];
}
const withScores = (values) => ({
  ...values,
  scores: Object.fromEntries(linesIn(values.scores).map(scoreIn)),
});

const Scores = ({ state }) => html`
  <${Correct}
    state=${state}
    kind="rescore"
    body=${withScores}
    title="Correct scores"
    confirm="Correct"
  >
    <p>These scores count in place of those that were sent.</p>
    <${Input} name="item" label="Item id" required />
    <${TextArea}
      name="scores"
      label="Right scores"
      rows="4"
      placeholder="e1 = 1"
      required
      hint="An examinee’s id and score on each line. You can paste two columns of a spreadsheet."
    />
  <//>
`;

function Erase({ state }) {
  const [byPerson, setByPerson] = useState(false);
  const everywhere = useContext(Account).calibrations
    ? "all of your calibrations"
    : "all calibrations";
  const choices = {
    examinees: "Examinees of this calibration",
    person: `One person, in ${everywhere}`,
  };
  const request = ({ person_id, ...values }, dryRun) =>
    byPerson
      ? change(path("erasures"), { body: { person_id, note: values.note }, dryRun })
      : change(pathIn(state.id, "corrections", "erase"), { body: withIds(values), dryRun });
  const done = ({ examinees }) => `Erased: ${count(examinees, "examinee")}`;
  return html`
    <${ConfirmChange} title="Erase" confirm="Erase" danger request=${request} done=${done}>
      <p class="caution">
        Their evidence and responses are deleted for good. This can’t be undone.
      </p>
      <${Choices}
        name="whom"
        label="Whom"
        choices=${choices}
        value="examinees"
        onChange=${({ target }) => setByPerson(target.value === "person")}
      />
      ${byPerson ? html`<${Input} name="person_id" label="Person id" required />` : html`<${ExamineeIds} />`}
    <//>
  `;
}

const DIALOGS = {
  "Void tests": Void,
  "Rapid guesses": RapidGuesses,
  "Correct scores": Scores,
  Erase,
};

export const CorrectionButtons = ({ state }) =>
  Object.entries(DIALOGS).map(
    ([text, dialog]) =>
      html`<${DialogButton} dialog=${html`<${dialog} state=${state} />`}>${text}<//>`,
  );
