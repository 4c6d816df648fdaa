// An item's classical statistics and its fit, and those of its options.

import { Card, PlainTable } from "../../components/parts.js";
import { decimal, percent, whole } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { optionName } from "./options.js";

const NOTE =
  "Adaptive selection chooses who answers, so compare items by the adjusted figures, which the whole population would show.";
const CRITERIA = { rest_score: "with the rest score", ability: "with ability" };

function rowsOf({ max_score: maxScore, statistics: figures }) {
  const { prior_free: free, seconds, criterion } = figures;
  const both = (label, name) => [
    label,
    decimal(figures[name]),
    decimal(figures[`adjusted_${name}`]),
  ];
  const one = (label, value) => [label, value, ""];
  return [
    maxScore > 1 && both("Mean score", "mean_score"),
    both("p-value", "p_value"),
    both(`Point-biserial ${CRITERIA[criterion] ?? ""}`, "point_biserial"),
    one("Infit", decimal(figures.infit)),
    one("Outfit", decimal(figures.outfit)),
    free && one("a and b with no prior", `${decimal(free.a)} and ${decimal(free.b)}`),
    seconds &&
      one(
        "Median seconds (middle 80%)",
        `${whole(seconds.median)} (${whole(seconds.p10)} to ${whole(seconds.p90)})`,
      ),
  ].filter(Boolean);
}

export function Statistics({ item }) {
  const options = item.statistics.options.map((each) => [
    optionName(item, each),
    whole(each.responses),
    percent(each.share),
    decimal(each.mean_ability),
    decimal(each.point_biserial),
  ]);
  return html`
    <${Card} title="Statistics" note=${NOTE}>
      <${PlainTable} header=${["Statistic", "Observed", "Adjusted"]} rows=${rowsOf(item)} />
      ${
        options.length > 0 &&
        html`<${PlainTable}
          header=${["Option", "Chosen", "Share", "Mean θ", "Point-biserial"]}
          rows=${options}
        />`
      }
    <//>
  `;
}
