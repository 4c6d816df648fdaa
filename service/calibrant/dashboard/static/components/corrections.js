// Previewing, making and undoing a correction or a bank revision.

import { change, pathIn } from "../lib/api.js";
import { count, whole } from "../lib/format.js";
import { html } from "../lib/html.js";
import { bankChanges } from "../words/changes.js";
import { Confirm, openDialog } from "./dialog.js";
import { notify } from "./notice.js";
import { Cautions, PlainTable } from "./parts.js";

const MOST_ROWS = 100;

/** Each of `items` is `{item, before, after}`. */
export const BankChanges = ({ items }) =>
  items.length > 0 &&
  html`<dl class="changes">
    ${items.map(
      ({ item, before, after }) =>
        html` <dt>${item}</dt>
          <dd>${bankChanges(before, after).map((text) => html`<span>${text}</span>`)}</dd>`,
    )}
  </dl>`;

/** What a correction or an undo changes, from its reply. */
export function CorrectionEffect({ reply }) {
  const { responses, items, bank, examinees, warnings } = reply;
  const sentences = [
    examinees !== undefined && `${count(examinees, "examinee")} found.`,
    (responses > 0 || !bank.length) && `${count(responses, "response")} would change.`,
    items.length > 0 && `${count(items.length, "pretest item")} would be estimated afresh.`,
  ];
  const rows = items
    .slice(0, MOST_ROWS)
    .map(({ item, changed, before, after }) => [item, ...[changed, before, after].map(whole)]);
  return html`
    <p>${sentences.filter(Boolean).join(" ")}</p>
    <${Cautions} texts=${warnings} />
    <${BankChanges} items=${bank} />
    ${
      rows.length > 0 &&
      html`<${PlainTable} header=${["Item", "Changed", "Count now", "Count after"]} rows=${rows} />`
    }
  `;
}

/**
 * A `Confirm` for a change with a dry run. `request(values, dryRun)` sends it, `effect` is the
 * component that shows the `reply`, and `done(reply)` gives the notice, which offers any undo.
 * `after(reply)` is called last.
 */
export function ConfirmChange({ calibration, request, effect = CorrectionEffect, done, ...rest }) {
  const preview = async (values) => html`<${effect} reply=${await request(values, true)} />`;

  async function submit(values) {
    const reply = await request(values, false);
    const undoable = calibration && !rest.danger && reply.id != null;
    notify(done(reply), { undo: undoable && (() => askToUndo(calibration, reply.id)) });
    rest.after?.(reply);
  }
  return html`<${Confirm} preview=${preview} submit=${submit} ...${rest} />`;
}

/** Open the dialog that undoes the correction or bank revision with this id. */
export function askToUndo(calibration, id, what = "this change") {
  const request = ({ note }, dryRun) =>
    change(pathIn(calibration, "corrections", id), { method: "DELETE", query: { note }, dryRun });
  openDialog(html`
    <${ConfirmChange}
      title="Undo ${what}?"
      confirm="Undo"
      atOnce
      request=${request}
      done=${() => "Undone"}
    >
      <p>Responses count as if it had never been made. Other corrections stay in force.</p>
    <//>
  `);
}
