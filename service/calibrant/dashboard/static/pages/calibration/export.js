// Saving the items as they are shown, the bank, the responses or the report as a file.

import { Confirm, warn } from "../../components/dialog.js";
import { Check, Select } from "../../components/fields.js";
import { notifyRefusal } from "../../components/notice.js";
import { pathIn } from "../../lib/api.js";
import { download } from "../../lib/download.js";
import { html, useState } from "../../lib/html.js";
import { useCanEdit } from "../../lib/session.js";
import { filtersOf, queryOf } from "./table/view.js";

const OWN_FORMATS = { csv: "CSV", xlsx: "Excel workbook", json: "JSON" };
const ITEM_FORMATS = {
  ...OWN_FORMATS,
  catr: "catR table",
  mirt: "mirt table",
  irtq: "irtQ table",
  flexmirt: "flexMIRT parameters",
  winsteps: "Winsteps item anchors (IAFILE)",
  safile: "Winsteps step anchors (SAFILE)",
  qti: "QTI usage data",
};
const LAYOUTS = { long: "CSV, a row for each response", wide: "CSV, a row for each examinee" };
const CONTENTS = {
  items: "Pretest items with their estimates",
  bank: "Operational bank, with approved items",
  dif: "DIF, a row for each comparison",
  responses: "Responses",
};
const CONTENT_OF_TAB = { bank: "bank", examinees: "responses" };

export function Export({ place }) {
  const canEdit = useCanEdit();
  const contents = Object.entries(CONTENTS).filter(([name]) => canEdit || name !== "responses");
  const [first] = contents.find(([name]) => name === CONTENT_OF_TAB[place.tab]) ?? contents[0];
  const [content, setContent] = useState(first);
  const [format, setFormat] = useState("csv");
  const hasItems = content === "items" || content === "bank";
  const isShown = content === (place.tab ?? "items");
  const isFiltered = isShown && Object.keys(filtersOf(place)).length > 0;

  async function submit({ content, filtered = true, unusable, ...layout }) {
    const view = isShown && filtered ? queryOf(place) : {};
    const query = { ...view, ...layout, unusable: unusable || null };
    const headers = await download(pathIn(place.calibration, "files", content), query);
    const leftOut = headers.get("Calibrant-Left-Out");
    if (leftOut) warn("Saved, with items left out", [decodeURIComponent(leftOut)]);
  }
  return html`
    <${Confirm} title="Export" confirm="Download" note=${false} submit=${submit}>
      <${Select}
        name="content"
        label="Content"
        choices=${contents}
        value=${content}
        onChange=${({ target }) => setContent(target.value)}
      />
      ${
        hasItems &&
        html`<${Select}
          name="format"
          label="Format"
          choices=${ITEM_FORMATS}
          value=${format}
          onChange=${({ target }) => setFormat(target.value)}
        />`
      }
      ${content === "responses" && html`<${Select} name="layout" label="Format" choices=${LAYOUTS} />`}
      ${isFiltered && html`<${Check} name="filtered" label="Only the items that pass the table’s filters" checked />`}
      ${
        content === "items" &&
        !(format in OWN_FORMATS) &&
        html`<${Check}
          name="unusable"
          label="Keep withdrawn, failed and badly flagged items"
          hint="This format can’t mark them."
        />`
      }
    <//>
  `;
}

export function ReportButton({ calibration }) {
  const [busy, setBusy] = useState(false);
  async function save() {
    setBusy(true);
    await download(pathIn(calibration, "report")).catch(notifyRefusal);
    setBusy(false);
  }
  return html`
    <button
      aria-disabled=${busy}
      title="Save the technical report, as one HTML file"
      onClick=${() => busy || save()}
    >
      ${busy ? "Writing the report…" : "Report"}
    </button>
  `;
}
