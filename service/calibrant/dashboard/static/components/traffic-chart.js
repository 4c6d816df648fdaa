// Arrivals over time.

import { duration, period } from "../lib/format.js";
import { html } from "../lib/html.js";
import { localTime, plot } from "./plot.js";

export function TrafficChart({ traffic }) {
  const { start, step_seconds: step, arrivals, last_arrival: last } = traffic;
  const at = (steps) => localTime(Date.parse(start) + 1000 * step * steps);
  const quiet = (Date.now() - Date.parse(last)) / 1000;
  const title = `Arrivals per ${period(step)}`;
  const chart = plot("short", title, (c) => ({
    data: [
      {
        type: "bar",
        x: arrivals.map((_, k) => at(k + 0.5)),
        y: arrivals,
        width: 800 * step,
        // The last step is not over.
        marker: {
          color: arrivals.map((_, k) => (k < arrivals.length - 1 ? c.accent : c.grey)),
          opacity: 0.7,
        },
        hovertemplate: "%{y:,.0f} around %{x}<extra></extra>",
      },
    ],
    layout: {
      xaxis: {
        type: "date",
        range: [at(0), at(Math.max(arrivals.length, 20))],
        nticks: 5,
        tickangle: 0,
        tickformat: step < 10 ? "%H:%M:%S" : step < 3600 ? "%H:%M" : "%-d %b",
      },
      yaxis: { nticks: 4, rangemode: "tozero" },
    },
  }));
  const since = quiet > 120 && ` · the last ${duration(quiet)} ago`;
  return html`<figure>
    <figcaption>${title}${since}</figcaption>
    ${chart}
  </figure>`;
}
