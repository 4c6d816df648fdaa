// An item's parameters: as they stand, and as they moved while responses arrived.

import { counts } from "../../charts/axes.js";
import { Chart } from "../../charts/chart.js";
import { band, dots, line } from "../../charts/marks.js";
import { Card, Stat } from "../../components/parts.js";
import { count, decimal, moment, percent, whole } from "../../lib/format.js";
import { html } from "../../lib/html.js";

const Z = 1.96;
const MOST_DOTS = 10;
const SETTLING = 0.1; // the share of the first estimates whose vast intervals may leave the chart

export const parameterLabels = (item) => ({
  a: "Slope a",
  b: item.max_score > 1 ? "Mean threshold b" : "Difficulty b",
  c: "Guessing c",
});

function interval(name, value, se) {
  const lower = Math.max(value - Z * se, name === "c" ? 0 : -Infinity);
  const upper = value + Z * se;
  return { lower, upper, text: `95%: ${decimal(lower)} to ${decimal(upper)}` };
}

function Parameter({ name, label, value, se, unknown }) {
  const note =
    se == null
      ? (value === null && "No estimate yet") || unknown
      : [`SE ${decimal(se)}`, html`<br />`, interval(name, value, se).text];
  return html`<${Stat} label=${label} value=${decimal(value)}>${note}<//>`;
}

/** Of a pretest or a bank item, for a `dl.stats`. `unknown` is the note where there is no error. */
export function Parameters({ item, unknown }) {
  const own = Object.entries(parameterLabels(item))
    .filter(([name]) => name !== "c" || item.c > 0)
    .map(([name, label]) => ({ name, label, value: item[name], se: item[`se_${name}`] }));
  const thresholds = (item.max_score > 1 ? (item.thresholds ?? []) : []).map((value, k) => ({
    label: `Threshold ${k + 1}`,
    value,
    se: item.se_thresholds?.[k],
  }));
  return html`
    <${Stat} label="Model" value=${item.model.toUpperCase()}>Scored 0 to ${item.max_score}<//>
    ${[...own, ...thresholds].map((each) => html`<${Parameter} unknown=${unknown} ...${each} />`)}
  `;
}

export function Estimates({ item }) {
  const { responses, target_responses: target, omitted, pending } = item;
  const notes = [
    `Target ${whole(target)}`,
    omitted > 0 && `${whole(omitted)} omitted (${percent(omitted / (omitted + responses))})`,
    pending > 0 && `${whole(pending)} awaiting a score`,
  ];
  return html`
    <section class="card" aria-label="Estimates">
      <dl class="stats">
        <${Parameters} item=${item} unknown="Fixed" />
        <${Stat} label="Responses" value=${whole(responses)}>
          ${notes.filter(Boolean).map((note) => html`<p>${note}</p>`)}
        <//>
      </dl>
    </section>
  `;
}

function Trace({ name, label, estimates }) {
  const points = estimates.map(({ responses, at, [name]: y, [`se_${name}`]: se }) => ({
    x: responses,
    y,
    at,
    ...interval(name, y, se),
  }));
  const settled = points.slice(SETTLING * points.length);
  const lowest = settled.reduce((least, { lower }) => Math.min(least, lower), Infinity);
  const highest = settled.reduce((most, { upper }) => Math.max(most, upper), -Infinity);
  const furthest = points.reduce((most, { x }) => Math.max(most, x), 0);
  const [first, last] = [points[0], points.at(-1)].map(
    ({ x, y }) => `${decimal(y)} at ${count(x, "response")}`,
  );
  return html`
    <figure>
      <figcaption>${label}</figcaption>
      <${Chart}
        size="medium"
        label=${`The estimate of ${name} as responses arrived, from ${first} to ${last}`}
        x=${{ title: "Responses", domain: [0, furthest], format: counts }}
        y=${{ domain: [lowest, highest], nice: true }}
        marks=${[band(points), line(points), points.length < MOST_DOTS && dots(points)]}
        tips=${points.map(({ x, y, at, text }) => ({
          x,
          lines: [`${name} = ${decimal(y)} (${text})`, `${count(x, "response")}, ${moment(at)}`],
        }))}
      />
    </figure>
  `;
}

export function EstimateHistory({ item, estimates }) {
  const fitted = Object.entries(parameterLabels(item)).filter(
    ([name]) => item[`se_${name}`] !== null,
  );
  if (!estimates.length || !fitted.length) return null;
  return html`
    <${Card} title="Estimates over time" note="With 95% intervals.">
      <div class="columns">
        ${fitted.map(([name, label]) => html`<${Trace} ...${{ name, label, estimates }} />`)}
      </div>
    <//>
  `;
}
