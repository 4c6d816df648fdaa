// One calibration: its summary, above its pretest items, its bank or its settings.

import { call, path, settingsSchema } from "./api.js";
import { h, patch } from "./dom.js";
import { exportButton } from "./export.js";
import { moment } from "./format.js";
import { itemTable } from "./item-table.js";
import { links } from "./links.js";
import { live } from "./live.js";
import { heading, loading } from "./parts.js";
import { loadProgress, methods, phaseBadge, summary } from "./summary.js";
import { uploadButton } from "./upload.js";

const TABS = { "": "Pretest items", bank: "Operational bank", settings: "Settings" };

// The last summary shown, so that changing tabs doesn't blank it.
let recent = {};

export function calibrationPage(place, signal) {
  const { calibration: id, tab = "" } = place;
  const [about, top] = [h("div.row.about"), h("section.card", loading())];
  const panel = tab === "settings" ? settingsPanel() : itemTable(place, () => refresh());

  async function load() {
    const state = await call(path("calibrations", id));
    const [progress, content] = await Promise.all([loadProgress(id), panel.load(state)]);
    return { state, progress, content };
  }

  function showSummary({ state, progress }) {
    recent = { state, progress };
    patch(about, phaseBadge(state), h("span.muted", methods(state)));
    const warnings = state.warnings.map((text) => h("p.caution", { role: "alert" }, text));
    patch(top, warnings, summary(state, progress));
  }

  if (recent.state?.id === id) showSummary(recent);
  const refresh = live(signal, load, (loaded) => {
    showSummary(loaded);
    panel.show(loaded.content, loaded.state);
  });

  const tabs = Object.entries(TABS).map(([name, text]) =>
    h(
      "a",
      { href: links.calibration(id, { tab: name }), "aria-current": name === tab && "page" },
      text,
    ),
  );
  const buttons = h(
    "div.buttons",
    uploadButton(id, tab === "bank" ? "bank" : "items", refresh),
    exportButton(id),
  );
  return h(
    "div",
    heading([["Calibrations", links.overview]], id, about, buttons),
    top,
    h("nav.tabs", { "aria-label": "Views" }, tabs),
    h("div.panel", panel.element),
  );
}

function settingsPanel() {
  const element = h("section.card", loading());
  const text = (value) =>
    value?.constructor === Object
      ? Object.entries(value)
          .map((pair) => pair.join(" "))
          .join(", ") || "–"
      : String(value ?? "–");

  function show(schema, state) {
    const settings = Object.entries(schema)
      .filter(([name]) => name in state && name !== "id")
      .map(([name, { description }]) =>
        h(
          "div",
          h("dt", h("code", name)),
          h("dd", text(state[name])),
          h("dd.muted", description?.replaceAll("`", "")),
        ),
      );
    patch(element, h("p.muted", `Created ${moment(state.created_at)}`), h("dl.settings", settings));
  }
  return { element, load: settingsSchema, show };
}
