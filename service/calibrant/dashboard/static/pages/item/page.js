// One pretest item: what is known of it, and all that can be done to it.

import { History } from "../../components/history.js";
import { ItemActions } from "../../components/item-actions.js";
import { Card, Loading, StatusBadge } from "../../components/parts.js";
import { html } from "../../lib/html.js";
import { Audience } from "./audience.js";
import { Corrections } from "./corrections.js";
import { ResponseCurve, ScoreCurves } from "./curves.js";
import { Description } from "./description.js";
import { Dif } from "./dif.js";
import { EstimateHistory, Estimates } from "./estimates.js";
import { Findings, Verdict } from "./findings.js";
import { ItemHeading } from "./heading.js";
import { useItem } from "./load.js";
import { Options } from "./options.js";
import { RescoreButton } from "./rescore.js";
import { Statistics } from "./statistics.js";

export function ItemPage({ place }) {
  const { calibration, item: id } = place;
  const { item, curve, estimates } = useItem(calibration, id);
  const own = { calibration, item };
  return html`
    <${ItemHeading}
      place=${place}
      item=${item}
      badge=${item && html`<${StatusBadge} item=${item} />`}
    >
      <${ItemActions} calibration=${calibration} items=${[item]} />
      <${RescoreButton} ...${own} />
    <//>
    ${
      item
        ? html`<div class="stack">
            <${Findings} ...${own} />
            <${Verdict} item=${item} />
            <${Estimates} item=${item} />
            ${
              curve.responses
                ? html`<${Responses} item=${item} curve=${curve} />`
                : html`<p class="card empty">The charts appear with the first responses.</p>`
            }
            <${EstimateHistory} item=${item} estimates=${estimates} />
            <${Description} ...${own} />
            <${Corrections} ...${own} />
            <${Card} title="History"><${History} calibration=${calibration} item=${id} /><//>
          </div>`
        : html`<${Loading} />`
    }
  `;
}

const Responses = (props) => html`
  <div class="pairs">
    <${ResponseCurve} ...${props} />
    <${ScoreCurves} ...${props} />
    <${Options} ...${props} />
    <${Statistics} ...${props} />
    <${Audience} ...${props} />
  </div>
  <${Dif} ...${props} />
`;
