// The charts of one pretest item.

import { moment } from "../../lib/format.js";
import { plot } from "../../components/plot.js";

export const Z = 1.96;
const FEWEST_IN_A_POINT = 3;

const abilityAxis = ({ theta }) => ({
  title: { text: "Ability θ" },
  range: [theta[0], theta.at(-1)],
});

const ribbon = (c, x, lower, upper) => ({
  showlegend: false,
  x: [...x, ...x.toReversed()],
  y: [...upper, ...lower.toReversed()],
  mode: "none",
  fill: "toself",
  fillcolor: c.band,
  hoverinfo: "skip",
});

const RIGHT_OR_WRONG = {
  about: "The chance of a right answer",
  axis: "Right answers",
  point: "%{y:.0%} of %{customdata:,} right",
  column: "Right",
};
const MORE_SCORES = {
  about: "The mean score as a share of the highest,",
  axis: "Share of the highest score",
  point: "%{customdata:,} earned %{y:.0%} of the highest score",
  column: "Share earned",
};

/** What the height of an item's curve is called. */
export const curveWords = (item) => (item.max_score > 1 ? MORE_SCORES : RIGHT_OR_WRONG);

export function curveChart(curve, words) {
  const { theta, band } = curve;
  const bins = curve.bins.filter((bin) => bin.responses >= FEWEST_IN_A_POINT);
  const largest = Math.max(...bins.map((bin) => bin.responses));
  const fitted = (c) => [
    ribbon(c, theta, band.lower, band.upper),
    {
      name: "Fitted",
      x: theta,
      y: band.fitted,
      mode: "lines",
      line: { color: c.accent, width: 2.5 },
      hoverinfo: "skip",
    },
  ];
  const observed = (c) => ({
    name: "Observed",
    x: bins.map((bin) => bin.theta),
    y: bins.map((bin) => bin.observed),
    customdata: bins.map((bin) => bin.responses),
    mode: "markers",
    cliponaxis: false,
    marker: {
      color: c.text,
      size: bins.map((bin) => 5 + 7 * Math.sqrt(bin.responses / largest)),
      opacity: 1,
    },
    error_y: {
      array: bins.map((bin) => bin.upper - bin.observed),
      arrayminus: bins.map((bin) => bin.observed - bin.lower),
      color: c.muted,
      thickness: 1,
      width: 0,
    },
    hovertemplate: `${words.point} at θ = %{x:.2f}<extra></extra>`,
  });
  return plot("tall", `${words.about} by ability, fitted and observed`, (c) => ({
    data: [...(band ? fitted(c) : []), observed(c)],
    layout: {
      showlegend: true,
      xaxis: abilityAxis(curve),
      yaxis: {
        title: { text: words.axis, standoff: 12 },
        range: [0, 1.02],
        tickformat: ".0%",
      },
    },
  }));
}

export function audienceChart(curve) {
  const { bins, responses } = curve;
  const width = bins[0].end - bins[0].start;
  return plot("tall", "The abilities of those who answered, beside all examinees’", (c) => ({
    data: [
      {
        name: "This item",
        type: "bar",
        x: bins.map((bin) => bin.start + width / 2),
        y: bins.map((bin) => bin.responses),
        width: 0.92 * width,
        marker: { color: c.accent, opacity: 0.55 },
        hovertemplate: "%{y:,} near θ = %{x:.2f}<extra></extra>",
      },
      {
        name: "All examinees",
        x: curve.theta,
        y: curve.population.map((density) => density * width * responses),
        mode: "lines",
        line: { color: c.text, width: 1.5, dash: "dot" },
        hoverinfo: "skip",
      },
    ],
    layout: {
      showlegend: true,
      xaxis: abilityAxis(curve),
      yaxis: { title: { text: "Examinees", standoff: 12 }, rangemode: "tozero" },
    },
  }));
}

export function historyChart(estimates, name) {
  const x = estimates.map((each) => each.responses);
  const limit = (side) => estimates.map((each) => each[name] + side * Z * each[`se_${name}`]);
  const [lower, upper] = [limit(-1), limit(1)];
  // The first intervals can be vast, and would flatten all that follows.
  const settled = Math.floor(estimates.length / 10);
  const [low, high] = [lower.slice(settled), upper.slice(settled)];
  const range = [low.reduce((a, b) => Math.min(a, b)), high.reduce((a, b) => Math.max(a, b))];
  const pad = 0.1 * (range[1] - range[0]);
  return plot(
    "medium",
    `The estimate of ${name} and its 95% interval as responses arrived`,
    (c) => ({
      data: [
        ribbon(c, x, lower, upper),
        {
          x,
          y: estimates.map((each) => each[name]),
          customdata: estimates.map((each, k) => [lower[k], upper[k], moment(each.at)]),
          mode: estimates.length < 10 ? "lines+markers" : "lines",
          line: { color: c.accent, width: 2 },
          hovertemplate:
            `${name} = %{y:.2f} (%{customdata[0]:.2f} to %{customdata[1]:.2f})<br>` +
            "%{x:,} responses, %{customdata[2]}<extra></extra>",
        },
      ],
      layout: {
        hovermode: "x",
        xaxis: { title: { text: "Responses" }, rangemode: "tozero", hoverformat: "," },
        yaxis: { range: [range[0] - pad, range[1] + pad] },
      },
    }),
  );
}
