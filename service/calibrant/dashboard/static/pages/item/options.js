// Who chose each of an item's options.

import { Chart } from "../../charts/chart.js";
import { dots, line, series } from "../../charts/marks.js";
import { Card, PlainTable } from "../../components/parts.js";
import { count, percent } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { AsTable, shareAxis } from "./curves.js";
import { optionsIn } from "./rescore.js";

const FIFTHS = ["Weakest", "2nd", "3rd", "4th", "Ablest"];
const MOST_DRAWN = 7;

export function optionName(item, { option, is_key: isKey }) {
  if (isKey) return `${option} (key)`;
  return optionsIn(item.suggested_key).includes(option) ? `${option} (suggested)` : option;
}

export function Options({ item }) {
  const { options, options_by_ability: sizes } = item.statistics;
  if (!options.length) return null;
  const commonest = options.toSorted((a, b) => b.is_key - a.is_key || b.share - a.share);
  const drawn = options.filter((each) => commonest.indexOf(each) < MOST_DRAWN);
  const marks = drawn.flatMap((each, k) => {
    const points = each.share_by_ability.map((y, x) => ({ x, y }));
    const look = series(k) + (each.is_key ? " bold" : "");
    return [line(points, { look, name: optionName(item, each) }), dots(points, { look })];
  });
  const tip = (fifth, x) => ({
    x,
    lines: [
      `${fifth} fifth: ${count(sizes[x], "response")}`,
      ...drawn.map((each) => `${each.option}: ${percent(each.share_by_ability[x])}`),
    ],
  });
  return html`
    <${Card}
      title="Options by ability"
      note="The key should rise with ability, and the others fall."
    >
      <${Chart}
        label="The share who chose each option, in each fifth of ability"
        x=${{
          title: "Fifths of the population",
          domain: [-0.4, FIFTHS.length - 0.6],
          ticks: [...FIFTHS.keys()],
          format: (k) => FIFTHS[k],
        }}
        y=${shareAxis("Chose the option")}
        marks=${marks}
        tips=${FIFTHS.map(tip)}
      />
      <${AsTable}>
        <${PlainTable}
          header=${["Option", ...FIFTHS]}
          rows=${options.map((each) => [optionName(item, each), ...each.share_by_ability.map(percent)])}
        />
      <//>
    <//>
  `;
}
