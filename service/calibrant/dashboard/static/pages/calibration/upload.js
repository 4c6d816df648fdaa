// Sending a file to a calibration that exists.

import { Confirm, DialogButton, warn } from "../../components/dialog.js";
import { Input } from "../../components/fields.js";
import { notify } from "../../components/notice.js";
import { change, formData, pathIn } from "../../lib/api.js";
import { html } from "../../lib/html.js";
import { countsIn } from "../../words/events.js";

const TITLES = { items: "Add items", bank: "Revise bank" };

export function UploadButton({ state, which }) {
  async function submit(values) {
    const reply = await change(pathIn(state.id, "files", which), { body: formData(values) });
    notify(`Items: ${countsIn(reply).join(", ") || "nothing changed"}`);
    warn("Uploaded, with warnings", reply.warnings);
  }
  const dialog = html`
    <${Confirm} title=${TITLES[which]} confirm="Upload" submit=${submit}>
      <${Input} name="file" label="File" type="file" required />
    <//>
  `;
  return html`<${DialogButton} dialog=${dialog}>${TITLES[which]}<//>`;
}
