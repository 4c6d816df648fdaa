// Closing a calibration, opening it again, and deleting it.

import { Confirm, DialogButton } from "../../components/dialog.js";
import { Input } from "../../components/fields.js";
import { notify } from "../../components/notice.js";
import { Card } from "../../components/parts.js";
import { change, pathIn } from "../../lib/api.js";
import { count } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { goTo, links } from "../../lib/links.js";

export function Ending({ state }) {
  const { id, closed } = state;
  const examinees = state.arrivals + state.examinees_from_files;
  const canDelete = closed || !examinees;
  const buttons = html`
    <${DialogButton} dialog=${html`<${closed ? Open : Close} id=${id} />`}
      >${closed ? "Open again" : "Close"}<//
    >
    ${canDelete && html`<${DialogButton} dialog=${html`<${Delete} id=${id} examinees=${examinees} />`}>Delete<//>`}
  `;
  const standing = closed ? "It is closed, so no items are given out." : "It is open to examinees.";
  const note = canDelete ? standing : `${standing} Once it is closed, it can be deleted.`;
  return html`<${Card} title="Closing and deleting" note=${note} buttons=${buttons} />`;
}

async function setClosed(id, closed, note) {
  await change(pathIn(id), { method: "PATCH", body: { closed, note } });
  notify(`${closed ? "Closed" : "Opened"}: ${id}`, {
    undo: closed && (() => setClosed(id, false)),
  });
}

const Close = ({ id }) => html`
  <${Confirm}
    title="Close ${id}?"
    confirm="Close"
    submit=${({ note }) => setClosed(id, true, note)}
  >
    <p>
      No more items are given out, and answers that are still out are taken. Items keep their
      status, so retire those that are short of responses to approve them. You can open it again.
    </p>
  <//>
`;

const Open = ({ id }) => html`
  <${Confirm}
    title="Open ${id} again?"
    confirm="Open"
    submit=${({ note }) => setClosed(id, false, note)}
  >
    <p>Later examinees get its active items.</p>
  <//>
`;

function Delete({ id, examinees }) {
  async function submit({ name, note }) {
    if (name.normalize() !== id.trim()) throw new Error("name: that is not this calibration’s.");
    await change(pathIn(id), { method: "DELETE", query: { note } });
    goTo(links.overview);
    notify(`Deleted: ${id}`);
  }
  return html`
    <${Confirm} title="Delete ${id}?" confirm="Delete" danger submit=${submit}>
      <p class="caution">
        ${`Its items, its history and the responses of ${count(examinees, "examinee")} are deleted for good. Export first whatever you want to keep.`}
      </p>
      <${Input}
        name="name"
        label="Name"
        hint="Type the calibration’s name to confirm."
        autocomplete="off"
        required
      />
    <//>
  `;
}
