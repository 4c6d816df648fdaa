// One pretest item: its flags, estimates, curve, respondents and history.

import { FlagCard } from "../../components/flags.js";
import { History } from "../../components/history.js";
import { ItemActions } from "../../components/item-actions.js";
import { ItemHeading } from "../../components/item-heading.js";
import { Card, Loading, PlainTable, Stat, StatusBadge } from "../../components/parts.js";
import { call, every, pathIn } from "../../lib/api.js";
import { decimal, percent, whole } from "../../lib/format.js";
import { html, useMemo } from "../../lib/html.js";
import { useLive, whenChanged } from "../../lib/live.js";
import { Z, audienceChart, curveChart, curveWords, historyChart } from "./charts.js";

const stat = (label, value, note) => html`<${Stat} label=${label} value=${value}>${note}<//>`;
const card = (title, note, ...content) => html`<${Card} title=${title} note=${note}>${content}<//>`;
const plainTable = (header, rows) => html`<${PlainTable} header=${header} rows=${rows} />`;

const parameterLabels = (item) => ({
  a: "Slope a",
  b: item.max_score > 1 ? "Mean threshold b" : "Difficulty b",
  c: "Guessing c",
});

function loader(calibration, id) {
  const url = (...rest) => pathIn(calibration, "items", id, ...rest);
  const loadCurve = whenChanged(() => call(url("curve")));
  const loadEstimates = whenChanged(() => every(url("estimates"), "estimates"));
  return async () => {
    const item = await call(url());
    const { a, b, c, responses } = item;
    return Promise.all([item, loadCurve(a, b, c, responses), loadEstimates(a, b, c)]);
  };
}

export function ItemPage({ place }) {
  const { calibration, item: id } = place;
  const [item, curve, estimates] =
    useLive(
      useMemo(() => loader(calibration, id), []),
      [],
    ) ?? [];
  return html`
    <${ItemHeading} place=${place}>
      ${
        item &&
        html`
          <div class="row about">
            <${StatusBadge} item=${item} />
            <span class="muted">${[item.label, item.content].filter(Boolean).join(" · ")}</span>
          </div>
          <div class="buttons"><${ItemActions} calibration=${calibration} items=${[item]} /></div>
        `
      }
    <//>
    ${
      item
        ? html`<div class="stack">
            ${item.findings.map((finding) => html`<${FlagCard} key=${finding.flag} ...${finding} />`)}
            <section class="card"><dl class="stats">${numbers(item)}</dl></section>
            ${
              curve.responses
                ? html`<div class="columns">
                    ${curveCard(item, curve)}${audienceCard(item, curve)}
                  </div>`
                : html`<p class="card empty">The charts appear with the first responses.</p>`
            }
            ${historyCard(item, estimates)}
            <${Card} title="History"><${History} calibration=${calibration} item=${id} /><//>
          </div>`
        : html`<${Loading} />`
    }
  `;
}

function estimate(label, value, se, least = -Infinity) {
  if (se === null) return stat(label, decimal(value), value === null ? "No estimate yet" : "Fixed");
  return stat(label, decimal(value), [
    `SE ${decimal(se)}`,
    html`<br />`,
    `95%: ${decimal(Math.max(value - Z * se, least))} to ${decimal(value + Z * se)}`,
  ]);
}

function numbers(item) {
  const { responses, target_responses: target, omitted } = item;
  const labels = parameterLabels(item);
  const thresholds = item.max_score > 1 ? (item.thresholds ?? []) : [];
  return [
    stat("Model", item.model.toUpperCase(), `Scored 0 to ${item.max_score}`),
    estimate(labels.a, item.a, item.se_a),
    estimate(labels.b, item.b, item.se_b),
    item.c > 0 && estimate(labels.c, item.c, item.se_c, 0),
    thresholds.map((value, k) => estimate(`Threshold ${k + 1}`, value, item.se_thresholds[k])),
    stat("Responses", whole(responses), `Target ${whole(target)}`),
    stat(
      "Omitted",
      whole(omitted),
      omitted > 0 && `${percent(omitted / (omitted + responses))} of those given it`,
    ),
  ];
}

const breakdown = (item, title, rows, name) =>
  plainTable(
    [title, "Responses", "Mean θ", curveWords(item).column, "Expected"],
    rows.map((row) => [
      name(row),
      whole(row.responses),
      decimal(row.theta),
      percent(row.observed),
      percent(row.expected),
    ]),
  );

function curveCard(item, curve) {
  const note = "With 95% intervals. Each point is a group of like ability.";
  const bins = breakdown(
    item,
    "Ability θ",
    curve.bins,
    (bin) => `${decimal(bin.start)} to ${decimal(bin.end)}`,
  );
  return card(
    "Response curve",
    note,
    curveChart(curve, curveWords(item)),
    html`<details>
      <summary>As a table</summary>
      ${bins}
    </details>`,
  );
}

function audienceCard(item, curve) {
  const latest = curve.partial ? ` The latest ${whole(curve.responses)} are shown.` : "";
  return card(
    "Who it was given to",
    `Abilities come from the operational test alone.${latest}`,
    audienceChart(curve),
    curve.groups.length > 0 && breakdown(item, "Group", curve.groups, (group) => group.name),
  );
}

function historyCard(item, estimates) {
  if (!estimates.length) return null;
  const figures = Object.entries(parameterLabels(item))
    .filter(([name]) => item[`se_${name}`] !== null)
    .map(
      ([name, label]) =>
        html`<figure>
          <figcaption>${label}</figcaption>
          ${historyChart(estimates, name)}
        </figure>`,
    );
  return card(
    "Estimates over time",
    "With 95% intervals.",
    html`<div class="columns">${figures}</div>`,
  );
}
