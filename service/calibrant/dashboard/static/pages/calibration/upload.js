// Sending a file to a calibration that exists, after a preview of what it would do.

import { RevisionEffect, revisionWords } from "../../components/bank-actions.js";
import { ConfirmChange } from "../../components/corrections.js";
import { DialogButton } from "../../components/dialog.js";
import { Cautions } from "../../components/parts.js";
import { FileField } from "../../components/upload/file-field.js";
import { FirstItems, inspect } from "../../components/upload/inspection.js";
import { optionsFrom, refuseFile, reworded } from "../../components/upload/options.js";
import { change, formData, pathIn } from "../../lib/api.js";
import { count, whole } from "../../lib/format.js";
import { html } from "../../lib/html.js";

const ItemsEffect = ({ reply }) => html`
  <p>${`${count(reply.added, "item")} would be added.`}</p>
  <${Cautions} texts=${reply.warnings} />
  <${FirstItems} inspection=${reply.inspection} />
`;

function ResponsesEffect({ reply }) {
  const {
    examinees,
    responses,
    counted,
    counted_by_item: byItem,
    unchanged,
    left_out: left,
  } = reply;
  const sentences = [
    `${count(examinees, "new examinee")} and ${count(responses, "new pretest response")}.`,
    `${whole(counted)} would count, on ${count(Object.keys(byItem).length, "item")}.`,
    unchanged > 0 && `${whole(unchanged)} are stored already.`,
    left > 0 && `${whole(left)} would be left out, since nothing shows their examinee’s ability.`,
  ];
  return html`
    <p>${sentences.filter(Boolean).join(" ")}</p>
    <${Cautions} texts=${reply.warnings} />
  `;
}

const UPLOADS = {
  items: {
    title: "Add items",
    text: "The new items join the pool at once.",
    effect: ItemsEffect,
    done: ({ added }) => `${count(added, "item")} added`,
  },
  bank: {
    title: "Revise bank",
    text: "Known items change only in the file’s columns, where an empty cell clears the value. New ids are added. The file is on this calibration’s scale.",
    effect: RevisionEffect,
    done: (reply) => `Bank revised: ${revisionWords(reply)}`,
  },
  responses: {
    title: "Add responses",
    text: "Responses that were gathered elsewhere count like any other, even past an item’s target. The same file again changes nothing.",
    effect: ResponsesEffect,
    done: ({ responses }) => `${count(responses, "response")} added`,
  },
};

export function UploadButton({ calibration, which }) {
  const { title, text, effect, done } = UPLOADS[which];

  async function request(values, dryRun) {
    const { file, note } = values;
    const body = formData({ file, note, options: await optionsFrom(values, "file") });
    const reply = await change(pathIn(calibration, "files", which), { body, dryRun }).catch(
      (refusal) => refuseFile(refusal, "file", which),
    );
    const inspection = dryRun && which === "items" && (await inspect(values, "file", which));
    return { ...reply, inspection, warnings: reply.warnings.map((each) => reworded(each, which)) };
  }
  const dialog = html`
    <${ConfirmChange} confirm="Upload" wide ...${{ calibration, title, request, effect, done }}>
      <p>${text}</p>
      <${FileField} name="file" which=${which} label="File" required />
    <//>
  `;
  return html`<${DialogButton} dialog=${dialog}>${title}<//>`;
}
