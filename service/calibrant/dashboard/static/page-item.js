// One pretest item: its flags, estimates, curve, respondents and history.

import { actionButtons } from "./actions.js";
import { call, every, path } from "./api.js";
import { h, patch } from "./dom.js";
import { flagCard } from "./flags.js";
import { decimal, percent, whole } from "./format.js";
import { Z, audienceChart, curveChart, curveWords, historyChart } from "./item-charts.js";
import { links } from "./links.js";
import { live, whenChanged } from "./live.js";
import { card, heading, loading, plainTable, stat, statusBadge } from "./parts.js";

const parameterLabels = (item) => ({
  a: "Slope a",
  b: item.max_score > 1 ? "Mean threshold b" : "Difficulty b",
  c: "Guessing c",
});

export function itemPage({ calibration, item: id }, signal) {
  const [about, buttons, content] = [
    h("div.row.about"),
    h("div.buttons"),
    h("div.stack", loading()),
  ];
  const url = (...rest) => path("calibrations", calibration, "items", id, ...rest);
  const loadCurve = whenChanged(() => call(url("curve")));
  const loadEstimates = whenChanged(() => every(url("estimates"), "estimates"));

  async function load() {
    const item = await call(url());
    const { a, b, c, responses } = item;
    return Promise.all([item, loadCurve(a, b, c, responses), loadEstimates(a, b, c)]);
  }

  const refresh = live(signal, load, ([item, curve, estimates]) => {
    patch(
      about,
      statusBadge(item),
      h("span.muted", [item.label, item.content].filter(Boolean).join(" · ")),
    );
    patch(buttons, actionButtons(calibration, [item], refresh));
    patch(
      content,
      item.findings.map(flagCard),
      h("section.card", h("dl.stats", numbers(item))),
      curve.responses
        ? h("div.columns", curveCard(item, curve), audienceCard(item, curve))
        : h("p.card.empty", "The charts appear with the first responses."),
      historyCard(item, estimates),
    );
  });

  const trail = [
    ["Calibrations", links.overview],
    [calibration, links.calibration(calibration)],
  ];
  return h("div", heading(trail, id, about, buttons), content);
}

function estimate(label, value, se, least = -Infinity) {
  if (se === null) return stat(label, decimal(value), value === null ? "No estimate yet" : "Fixed");
  return stat(label, decimal(value), [
    `SE ${decimal(se)}`,
    h("br"),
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
    h("details", h("summary", "As a table"), bins),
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
    .map(([name, label]) => h("figure", h("figcaption", label), historyChart(estimates, name)));
  return card("Estimates over time", "With 95% intervals.", h("div.columns", figures));
}
