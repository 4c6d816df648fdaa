// The abilities and the groups of those who answered an item.

import { counts } from "../../charts/axes.js";
import { Chart } from "../../charts/chart.js";
import { along, bars, line } from "../../charts/marks.js";
import { Card } from "../../components/parts.js";
import { count, whole } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { Breakdown, abilityAxis, rangeOf } from "./curves.js";

export function Audience({ item, curve }) {
  const { bins, groups, responses } = curve;
  const width = bins[0].end - bins[0].start;
  const everyone = curve.population.map((density) => density * width * responses);
  const own = bins.map((bin) => ({ ...bin, y: bin.responses }));
  const latest = curve.partial ? ` The latest ${whole(responses)} are shown.` : "";
  return html`
    <${Card}
      title="Who it was given to"
      note="Abilities come from the operational test alone.${latest}"
    >
      <${Chart}
        size="medium"
        label="The abilities of those who answered, beside all examinees’"
        x=${abilityAxis(curve)}
        y=${{
          title: "Examinees",
          domain: [0, Math.max(...everyone, ...own.map((bar) => bar.y))],
          nice: true,
          format: counts,
        }}
        marks=${[
          bars(own, { name: "This item" }),
          line(along(curve.theta, everyone), { look: "ink dashed", name: "All examinees" }),
        ]}
        tips=${bins.map((bin) => ({
          x: bin.start + width / 2,
          lines: [count(bin.responses, "examinee"), `θ from ${rangeOf(bin)}`],
        }))}
      />
      ${
        groups.length > 0 &&
        html`<${Breakdown}
          item=${item}
          title="Group"
          rows=${groups}
          name=${(group) => group.name}
        />`
      }
    <//>
  `;
}
