// Sending item files to a calibration that exists.

import { call, path } from "./api.js";
import { h } from "./dom.js";
import { count, whole } from "./format.js";
import { ask, tell } from "./forms.js";
import { notify } from "./messages.js";
import { field } from "./parts.js";

export const FILE_HINTS = {
  bank: "CSV, Excel or JSON with an id, a, b and c for each item; or a file from catR, mirt, irtQ, flexMIRT or QTI.",
  items: "CSV, Excel or JSON with an id for each item, and optionally a label and a content area.",
};
const UPLOADS = {
  items: ["Add items", "The new items join the pool at once."],
  bank: [
    "Revise bank",
    "Known items change only in the file’s columns, where an empty cell clears the value. New ids are added. The file is on this calibration’s scale.",
  ],
};

export function uploadButton(calibration, which, done) {
  const [title, text] = UPLOADS[which];

  async function submit(body) {
    const url = path("calibrations", calibration, "files", which);
    const { added, revised, warnings } = await call(url, { body });
    const changed = which === "bank" ? `, ${whole(revised)} changed` : "";
    notify(`${count(added, "item")} added${changed}`);
    if (warnings.length) tell("Uploaded, with warnings", warnings);
    done();
  }

  function onclick() {
    const file = h("input", { type: "file", name: "file", required: true });
    ask(title, [h("p", text), field("File", file, FILE_HINTS[which])], "Upload", submit);
  }
  return h("button", { onclick }, title);
}
