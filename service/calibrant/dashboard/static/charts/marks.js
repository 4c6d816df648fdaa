// What a chart is drawn with. Each mark takes its points, and then `{look, name}`: the classes in
// charts.css that colour it, and its entry in the legend.

import { html } from "../lib/html.js";

const SERIES_LOOKS = 7;
const BAR_FILL = 0.88; // the share of its range that a bar covers
const RADII = { least: 2.5, most: 6 };

/** The look of the kth of several series. Past the last colour they start again, dashed. */
export const series = (k) => `series-${k % SERIES_LOOKS}${k < SERIES_LOOKS ? "" : " dashed"}`;

const mark = (sample, draw) => (points, options) => ({
  look: "accent",
  sample,
  draw: (plot) => draw(points, plot),
  ...options,
});

/** Through `{x, y}`. It breaks where y is null. */
export const line = mark(html`<path class="line" d="M1,6H21" />`, (points, { d3, x, y }) => {
  const path = d3.line(
    (point) => x(point.x),
    (point) => y(point.y),
  );
  return html`<path class="line" d=${path.defined((point) => point.y !== null)(points)} />`;
});

/** Shades between each `{x, lower, upper}`. */
export const band = mark(null, (points, { d3, x, y }) => {
  const path = d3.area(
    (point) => x(point.x),
    (point) => y(point.lower),
    (point) => y(point.upper),
  );
  return html`<path class="band" d=${path(points)} />`;
});

/** A bar for each `{start, end, y}`. */
export const bars = mark(html`<rect class="bar" x="5" width="12" height="12" />`, (all, { x, y }) =>
  all.map((bar) => {
    const width = BAR_FILL * (x(bar.end) - x(bar.start));
    const left = x((bar.start + bar.end) / 2) - width / 2;
    const height = y(0) - y(bar.y);
    return html`<rect class="bar" x=${left} y=${y(bar.y)} width=${width} height=${height} />`;
  }),
);

/** A dot for each `{x, y}`. It grows with any `weight`, and has a whisker from `lower` to `upper`. */
export const dots = mark(html`<circle cx="11" cy="6" r="4" />`, (all, { d3, x, y }) => {
  const points = all.filter((point) => point.y !== null);
  const heaviest = d3.max(points, (point) => point.weight);
  const radius = d3.scaleSqrt([0, heaviest], [RADII.least, RADII.most]).unknown(RADII.least + 1);
  return points.map(
    ({ weight, lower, upper, ...point }) => html`
      ${
        lower !== undefined &&
        html`<path class="whisker" d="M${x(point.x)},${y(lower)}V${y(upper)}" />`
      }
      <circle cx=${x(point.x)} cy=${y(point.y)} r=${radius(weight)} />
    `,
  );
});

/** Points from a list of x and a list of y. */
export const along = (xs, ys) => xs.map((x, k) => ({ x, y: ys[k] }));
