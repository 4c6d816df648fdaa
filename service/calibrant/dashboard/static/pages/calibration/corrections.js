// The corrections and bank revisions so far, each of which but an erasure can be undone.

import { askToUndo } from "../../components/corrections.js";
import { Badge, Card, Loading } from "../../components/parts.js";
import { call, pathIn } from "../../lib/api.js";
import { moment, whole } from "../../lib/format.js";
import { html, useState } from "../../lib/html.js";
import { useLive } from "../../lib/live.js";
import { useCanEdit } from "../../lib/session.js";
import { correctionTitle, countsIn } from "../../words/events.js";
import { CorrectionButtons } from "./correction-dialogs.js";

const PAGE = 100;
const NOTE =
  "A correction changes which stored responses count, or their scores. One item’s key is corrected on its own page.";

export function CorrectionsTab({ state }) {
  const calibration = state.id;
  const [most, setMost] = useState(PAGE);
  const all = useLive(() => call(pathIn(calibration, "corrections")), [])?.corrections;
  const buttons = useCanEdit() && html`<${CorrectionButtons} state=${state} />`;
  const entry = (each) =>
    html`<${Entry} key=${each.id} calibration=${calibration} correction=${each} />`;
  return html`
    <${Card} title="Corrections" note=${NOTE} buttons=${buttons}>
      ${
        all
          ? html`<ol class="history">
              ${all.slice(-most).toReversed().map(entry)}
            </ol>`
          : html`<${Loading} />`
      }
      ${all?.length === 0 && html`<p class="empty">None has been made.</p>`}
      ${
        all?.length > most &&
        html`<button class="plain" onClick=${() => setMost(most + PAGE)}>
          ${`Show older ones (${whole(all.length - most)})`}
        </button>`
      }
    <//>
  `;
}

function Entry({ calibration, correction }) {
  const { id, at, kind, detail, responses, note, undone } = correction;
  const title = correctionTitle({ kind, ...detail });
  const canUndo = useCanEdit() && !undone && !["erase", "unrevised"].includes(kind);
  return html`
    <li>
      <time datetime=${at}>${moment(at)}</time>
      <div>
        <p><strong>${title}</strong>${detail.item && ` ${detail.item}`}</p>
        <p class="muted">${countsIn({ ...detail, responses }).join(" · ")}</p>
        ${note && html`<blockquote>${note}</blockquote>`}
      </div>
      ${undone && html`<${Badge} kind="undone" />`}
      ${canUndo && html`<button onClick=${() => askToUndo(calibration, id, `“${title}”`)}>Undo</button>`}
    </li>
  `;
}
