// One calibration: its summary, above a tab for each part of it.

import { DialogButton } from "../../components/dialog.js";
import { History } from "../../components/history.js";
import { Cautions, Heading, Loading } from "../../components/parts.js";
import { PhaseBadge, Summary, loadProgress, methods } from "../../components/summary.js";
import { call, pathIn } from "../../lib/api.js";
import { html } from "../../lib/html.js";
import { links } from "../../lib/links.js";
import { useLive } from "../../lib/live.js";
import { useCanEdit } from "../../lib/session.js";
import { CorrectionsTab } from "./corrections.js";
import { ExamineesTab } from "./examinees.js";
import { Export, ReportButton } from "./export.js";
import { SettingsTab } from "./settings.js";
import { memoryOf } from "./table/memory.js";
import { ItemTable } from "./table/table.js";
import { UploadButton } from "./upload.js";

const HistoryTab = ({ state }) =>
  html`<section class="card"><${History} calibration=${state.id} /></section>`;

// `upload` is the kind of file that the tab takes.
const TABS = new Map([
  ["", { title: "Pretest items", panel: ItemTable, upload: "items" }],
  ["bank", { title: "Operational bank", panel: ItemTable, upload: "bank" }],
  ["examinees", { title: "Examinees", panel: ExamineesTab, upload: "responses" }],
  ["corrections", { title: "Corrections", panel: CorrectionsTab }],
  ["history", { title: "History", panel: HistoryTab }],
  ["settings", { title: "Settings", panel: SettingsTab }],
]);

export function CalibrationPage({ place }) {
  const id = place.calibration;
  const tab = TABS.has(place.tab) ? place.tab : "";
  const { panel, upload } = TABS.get(tab);
  const canEdit = useCanEdit();
  const load = () => Promise.all([call(pathIn(id)), loadProgress(id)]);
  const [state, progress] = useLive(load, []) ?? [];

  return html`
    <${Heading} trail=${[["Calibrations", links.overview]]} title=${id}>
      ${
        state &&
        html`
          <div class="row about">
            <${PhaseBadge} state=${state} />
            <span class="muted">${methods(state)}</span>
          </div>
          <div class="buttons">
            ${canEdit && upload && html`<${UploadButton} calibration=${id} which=${upload} />`}
            <${DialogButton} dialog=${html`<${Export} place=${place} />`}>Export<//>
            <${ReportButton} calibration=${id} />
          </div>
        `
      }
    <//>
    ${
      state
        ? html`
            <section class="card">
              <${Cautions} texts=${state.warnings} />
              <${Summary} state=${state} progress=${progress} />
            </section>
            <${Tabs} calibration=${id} current=${tab} />
            <div class="panel"><${panel} key=${tab} place=${place} state=${state} /></div>
          `
        : html`<section class="card"><${Loading} /></section>`
    }
  `;
}

function Tabs({ calibration, current }) {
  function link([tab, { title }]) {
    // A table is as the user left it, and its own tab clears its filters.
    const view = (tab !== current && memoryOf(calibration, tab).view) || { tab };
    const href = links.calibration(calibration, view);
    return html`<a href=${href} aria-current=${tab === current ? "page" : null}>${title}</a>`;
  }
  return html`<nav class="tabs" aria-label="Views">${[...TABS].map(link)}</nav>`;
}
