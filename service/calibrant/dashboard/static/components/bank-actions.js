// Revising operational items, taking them out of use, and calibrating them afresh.

import { change, pathIn } from "../lib/api.js";
import { listed, named, whole } from "../lib/format.js";
import { html } from "../lib/html.js";
import { useCanEdit } from "../lib/session.js";
import { countsIn } from "../words/events.js";
import { BankChanges, ConfirmChange } from "./corrections.js";
import { DialogButton } from "./dialog.js";
import { Cautions } from "./parts.js";

export const revisionWords = (reply) => countsIn(reply).join(", ") || "nothing changed";

/** What a bank revision changes, from its reply. */
export const RevisionEffect = ({ reply }) => html`
  <p>
    ${reply.changed || reply.removed ? `Items: ${revisionWords(reply)}.` : "Nothing would change."}
  </p>
  <${Cautions} texts=${reply.warnings} />
  <${BankChanges} items=${reply.items} />
  ${reply.items.length < reply.changed + reply.removed && html`<p class="muted">${`These are the first ${reply.items.length}.`}</p>`}
`;

/** A dialog that sends the revision that `revision(values)` gives: `items`, `remove` or both. */
export function ConfirmRevision({ calibration, revision, after, ...rest }) {
  const request = (values, dryRun) => {
    const body = { ...revision(values), note: values.note };
    return change(pathIn(calibration, "bank"), { method: "PATCH", body, dryRun });
  };
  const done = (reply) => `Bank revised: ${revisionWords(reply)}`;
  return html`<${ConfirmChange}
    effect=${RevisionEffect}
    ...${{ calibration, request, done, after }}
    ...${rest}
  />`;
}

const Remove = ({ items, ...rest }) => html`
  <${ConfirmRevision}
    title="Remove ${named(items)} from the bank?"
    confirm="Remove"
    atOnce
    revision=${() => ({ remove: items.map((item) => item.id) })}
    ...${rest}
  >
    <p>Later examinees’ scores on a removed item are stored, and left out of their abilities.</p>
  <//>
`;

const SentBack = ({ reply }) =>
  html`<p>${`To go back in the field: ${listed(reply.items) || "none"}.`}</p>`;

function Recalibrate({ calibration, items, after }) {
  const request = ({ note }, dryRun) => {
    const body = { items: items.map((item) => item.id), note };
    return change(pathIn(calibration, "bank", "recalibrations"), { body, dryRun });
  };
  return html`
    <${ConfirmChange}
      title="Calibrate ${named(items)} afresh?"
      confirm="Calibrate afresh"
      atOnce
      effect=${SentBack}
      request=${request}
      after=${after}
      done=${() => `Back in the field: ${named(items)}`}
    >
      <p>The item leaves the bank and becomes a pretest item with no responses.</p>
    <//>
  `;
}

/** The buttons for operational `items`, which call `done` afterwards. A viewer gets none. */
export function BankActions({ calibration, items, done }) {
  if (!useCanEdit()) return null;
  const button = (text, dialog) => html`
    <${DialogButton}
      dialog=${html`<${dialog} calibration=${calibration} items=${items} after=${done} />`}
    >
      ${text + (items.length > 1 ? ` ${whole(items.length)}` : "")}
    <//>
  `;
  return [button("Calibrate afresh", Recalibrate), button("Remove", Remove)];
}
