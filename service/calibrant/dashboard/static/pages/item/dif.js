// How each level of a factor does on an item, against equally able examinees of the reference.

import { Badge, Card, PlainTable } from "../../components/parts.js";
import { decimal, whole } from "../../lib/format.js";
import { html } from "../../lib/html.js";

const NOTE =
  "From the item’s last full check. A negative value means that the level does worse than equally able examinees of the reference.";
const CLASSES = { A: "A, negligible", B: "B, moderate", C: "C, large" };
const LEAST_P = 0.001;

const withError = (value, se) => `${decimal(value)} (${decimal(se)})`;

export function Dif({ item }) {
  if (!item.dif.length) return null;
  const rows = item.dif.map((each) => [
    `${each.factor}: ${each.level} against ${each.reference}`,
    html`<${Badge} kind=${each.flagged ? "flagged" : "unflagged"}>${CLASSES[each.ets_class]}<//>`,
    `${whole(each.responses)} and ${whole(each.reference_responses)}`,
    withError(each.delta, each.se_delta),
    withError(each.effect_size, each.se_effect_size),
    each.p < LEAST_P ? `< ${LEAST_P}` : each.p.toFixed(3),
  ]);
  const header = [
    "Comparison",
    "ETS class",
    "Responses",
    "ETS delta (SE)",
    "Effect size (SE)",
    "p",
  ];
  return html`
    <${Card} title="Differential item functioning" note=${NOTE}>
      <${PlainTable} header=${header} rows=${rows} />
    <//>
  `;
}
