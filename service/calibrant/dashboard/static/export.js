// Saving estimates, the bank or the responses as a file.

import { path, send } from "./api.js";
import { h } from "./dom.js";
import { ask } from "./forms.js";
import { field, options } from "./parts.js";

const ITEM_FORMATS = {
  csv: "CSV",
  xlsx: "Excel workbook",
  json: "JSON",
  catr: "catR table",
  mirt: "mirt table",
  irtq: "irtQ table",
  qti: "QTI usage data",
};
const CONTENTS = {
  items: "Pretest items with their estimates",
  bank: "Operational bank, with approved items",
  responses: "Responses",
};
const LAYOUTS = { long: "CSV, a row for each response", wide: "CSV, a row for each examinee" };
const KEPT_MS = 60_000;

export const exportButton = (calibration) =>
  h("button", { onclick: () => choose(calibration) }, "Export");

function choose(calibration) {
  const format = h("select", options(ITEM_FORMATS));
  const onchange = () =>
    format.replaceChildren(...options(what.value === "responses" ? LAYOUTS : ITEM_FORMATS));
  const what = h("select", { onchange }, options(CONTENTS));
  ask("Export", [field("Content", what), field("Format", format)], "Download", () =>
    save(path("calibrations", calibration, "files", what.value), {
      [what.value === "responses" ? "layout" : "format"]: format.value,
    }),
  );
}

// A plain link could not carry the key.
async function save(url, query) {
  const response = await send(url, { query, slow: true });
  const file = await response.blob().catch(() => {
    throw new Error("The export broke off, and nothing was saved. Try again.");
  });
  const name = response.headers.get("Content-Disposition").split("UTF-8''")[1];
  const href = URL.createObjectURL(file);
  h("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
