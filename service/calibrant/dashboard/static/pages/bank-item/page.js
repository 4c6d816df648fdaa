// One operational item: its parameters, any drift, and what can be done about it.

import { BankActions } from "../../components/bank-actions.js";
import { FlagCard } from "../../components/flags.js";
import { History } from "../../components/history.js";
import { Badge, Card, Loading, Stat } from "../../components/parts.js";
import { call, pathIn } from "../../lib/api.js";
import { decimal, whole } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { links } from "../../lib/links.js";
import { useLive } from "../../lib/live.js";
import { Corrections } from "../item/corrections.js";
import { Description } from "../item/description.js";
import { Parameters } from "../item/estimates.js";
import { ItemHeading } from "../item/heading.js";
import { RescoreButton } from "../item/rescore.js";
import { Revise, ReviseToEstimate } from "./revise.js";

/** Null for what the service doesn't have. */
const find = (url) =>
  call(url).catch((refusal) =>
    refusal.code === "item_not_found" ? null : Promise.reject(refusal),
  );

async function load(calibration, id) {
  const item = await find(pathIn(calibration, "bank", id));
  return { item, pretest: !item && (await find(pathIn(calibration, "items", id))) };
}

export function BankItemPage({ place }) {
  const { calibration, item: id } = place;
  const loaded = useLive(() => load(calibration, id), [calibration, id]);
  const own = { calibration, item: loaded?.item };
  return html`
    <${ItemHeading}
      place=${place}
      item=${own.item}
      badge=${html`<${Badge} kind="approved">In the bank<//>`}
    >
      <${RescoreButton} role="operational" ...${own} />
      <${BankActions} calibration=${calibration} items=${[own.item]} />
    <//>
    ${
      loaded
        ? html`<div class="stack">
            ${own.item ? html`<${InUse} ...${own} />` : html`<${OutOfUse} ...${{ calibration, ...loaded }} />`}
            <${Card} title="History"><${History} calibration=${calibration} item=${id} /><//>
          </div>`
        : html`<${Loading} />`
    }
  `;
}

const OutOfUse = ({ calibration, pretest }) => html`
  <p class="card empty">
    ${"The bank has no such item in use. "}
    ${pretest && html`<a href=${links.item(calibration, pretest.id)}>See the pretest item.</a>`}
  </p>
`;

function InUse({ calibration, item }) {
  const own = { calibration, item };
  const { drift } = item;
  return html`
    ${item.findings.map(
      (finding) => html`
        <${FlagCard} key=${finding.flag} ...${finding}>
          <div class="buttons"><${ReviseToEstimate} ...${own} /></div>
        <//>
      `,
    )}
    <section class="card" aria-label="Parameters">
      <dl class="stats">
        <${Parameters} item=${item} />
        <${Stat} label="Responses" value=${whole(item.responses)}>Since its last revision<//>
        <${Stat} label="Shift in b" value=${decimal(drift?.shift)}>
          ${drift ? `SE ${decimal(drift.se)}, infit ${decimal(drift.infit)}` : "Too few responses"}
        <//>
      </dl>
    </section>
    <${Description} dialog=${Revise} ...${own} />
    <${Corrections} ...${own} />
  `;
}
