// The corrections of one item that are in force, each of which can be undone.

import { askToUndo } from "../../components/corrections.js";
import { Card } from "../../components/parts.js";
import { call, pathIn } from "../../lib/api.js";
import { count, moment } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { useLive } from "../../lib/live.js";
import { useCanEdit } from "../../lib/session.js";
import { correctionTitle } from "../../words/events.js";

export function Corrections({ calibration, item }) {
  const canEdit = useCanEdit();
  const all = useLive(() => call(pathIn(calibration, "corrections")), [calibration]);
  const own = all?.corrections.filter(({ detail, undone }) => detail.item === item.id && !undone);
  if (!own?.length) return null;
  return html`
    <${Card} title="Corrections in force">
      <ul class="list">
        ${own.map(
          ({ id, at, kind, detail, responses }) => html`
            <li key=${id}>
              <strong>${correctionTitle({ kind, ...detail })}</strong>
              <span class="muted">${`${count(responses, "response")} · ${moment(at)}`}</span>
              ${canEdit && html`<button class="end" onClick=${() => askToUndo(calibration, id)}>Undo</button>`}
            </li>
          `,
        )}
      </ul>
    <//>
  `;
}
