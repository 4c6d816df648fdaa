// An item's fitted curves, beside the responses that they were fitted to.

import { Chart } from "../../charts/chart.js";
import { along, band, dots, line, series } from "../../charts/marks.js";
import { Card, PlainTable } from "../../components/parts.js";
import { count, decimal, percent, whole } from "../../lib/format.js";
import { html } from "../../lib/html.js";

const FEWEST_IN_A_POINT = 3;
const FEWEST_FOR_SCORES = 10; // more, since their points have no intervals

export const abilityAxis = ({ theta }) => ({
  title: "Ability θ",
  domain: [theta[0], theta.at(-1)],
});
export const shareAxis = (title) => ({ title, domain: [0, 1], format: percent });
export const rangeOf = (bin) => `${decimal(bin.start)} to ${decimal(bin.end)}`;

const wordsFor = (item) =>
  item.max_score > 1
    ? { axis: "Share of the highest score", column: "Earned" }
    : { axis: "Right answers", column: "Right" };
const whoIn = (bin) => `${count(bin.responses, "examinee")} near θ = ${decimal(bin.theta)}`;

/** Some of an item's respondents a row, such as a group. `name` gives a row's first cell. */
export const Breakdown = ({ item, title, rows, name }) => html`
  <${PlainTable}
    header=${[title, "Responses", "Mean θ", wordsFor(item).column, "Expected"]}
    rows=${rows.map((row) => [
      name(row),
      whole(row.responses),
      decimal(row.theta),
      percent(row.observed),
      percent(row.expected),
    ])}
  />
`;

export const AsTable = ({ children }) => html`
  <details>
    <summary>As a table</summary>
    ${children}
  </details>
`;

export function ResponseCurve({ item, curve }) {
  const { theta, band: fit } = curve;
  const words = wordsFor(item);
  const bins = curve.bins.filter((bin) => bin.responses >= FEWEST_IN_A_POINT);
  const observed = bins.map((bin) => ({
    ...bin,
    x: bin.theta,
    y: bin.observed,
    weight: bin.responses,
  }));
  const fitted = fit && [
    band(theta.map((x, k) => ({ x, lower: fit.lower[k], upper: fit.upper[k] }))),
    line(along(theta, fit.fitted), { name: "Fitted" }),
  ];
  return html`
    <${Card}
      title="Response curve"
      note="With 95% intervals. Each point is a group of like ability."
    >
      <${Chart}
        label="${words.axis} by ability, fitted and observed"
        x=${abilityAxis(curve)}
        y=${shareAxis(words.axis)}
        marks=${[fitted, dots(observed, { look: "ink", name: "Observed" })]}
        tips=${bins.map((bin) => ({
          x: bin.theta,
          lines: [
            whoIn(bin),
            `${words.column}: ${percent(bin.observed)}`,
            `Expected: ${percent(bin.expected)}`,
          ],
        }))}
      />
      <${AsTable}>
        <${Breakdown} item=${item} title="Ability θ" rows=${curve.bins} name=${rangeOf} />
      <//>
    <//>
  `;
}

/** Only for an item with more than two scores. */
export function ScoreCurves({ item, curve }) {
  if (item.max_score === 1) return null;
  const names = curve.bins[0].scores.map((_, score) => `Score ${score}`);
  const sharesIn = (bin) => bin.scores.map((each) => each / bin.responses);
  const bins = curve.bins.filter((bin) => bin.responses >= FEWEST_FOR_SCORES);
  const marks = names.flatMap((name, score) => {
    const [look, chances] = [series(score), curve.scores[score]];
    const observed = bins.map((bin) => ({ x: bin.theta, y: sharesIn(bin)[score] }));
    return [
      line(chances ? along(curve.theta, chances) : [], { look, name }),
      dots(observed, { look }),
    ];
  });
  return html`
    <${Card}
      title="Score curves"
      note="The fitted chance of each score, and the shares that earned it."
    >
      <${Chart}
        label="The chance of each score by ability, fitted and observed"
        x=${abilityAxis(curve)}
        y=${shareAxis("Chance of the score")}
        marks=${marks}
        tips=${bins.map((bin) => ({
          x: bin.theta,
          lines: [whoIn(bin), ...sharesIn(bin).map((share, k) => `${names[k]}: ${percent(share)}`)],
        }))}
      />
      <${AsTable}>
        <${PlainTable}
          header=${["Ability θ", "Responses", ...names]}
          rows=${curve.bins.map((bin) => [rangeOf(bin), whole(bin.responses), ...sharesIn(bin).map(percent)])}
        />
      <//>
    <//>
  `;
}
