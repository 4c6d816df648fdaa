// Arrivals over time.

import { count, duration, period, whole } from "../lib/format.js";
import { html } from "../lib/html.js";
import { counts } from "./axes.js";
import { Chart } from "./chart.js";
import { bars } from "./marks.js";

const FEWEST_STEPS = 20;
const QUIET_SECONDS = 120;

function timeFormat(step) {
  const clock = { timeStyle: step < 60 ? "medium" : "short" };
  const day = { day: "numeric", month: "short" };
  const hour = step < 86_400 && { hour: "2-digit", minute: "2-digit" };
  const format = (options) => new Intl.DateTimeFormat("en-GB", options).format;
  return step < 3600
    ? { tick: format(clock), tip: format(clock) }
    : { tick: format(step > 3600 ? day : { ...day, ...hour }), tip: format({ ...day, ...hour }) };
}

export function ArrivalsChart({ traffic }) {
  const { start, step_seconds: step, arrivals, last_arrival: last } = traffic;
  const at = (steps) => Date.parse(start) + 1000 * step * steps;
  const steps = arrivals.map((y, k) => ({ start: at(k), end: at(k + 1), y }));
  const quiet = (Date.now() - Date.parse(last)) / 1000;
  const [title, format] = [`Arrivals per ${period(step)}`, timeFormat(step)];
  const most = Math.max(1, ...arrivals);
  const domain = [at(0), at(Math.max(arrivals.length, FEWEST_STEPS))];
  return html`
    <figure>
      <figcaption>
        ${title}${quiet > QUIET_SECONDS && ` · the last ${duration(quiet)} ago`}
      </figcaption>
      <${Chart}
        size="short"
        label=${`${title}, at most ${whole(most)}`}
        x=${{ time: true, domain, format: format.tick }}
        y=${{ domain: [0, most], nice: true, format: counts }}
        marks=${[bars(steps.slice(0, -1)), bars(steps.slice(-1), { look: "unfinished" })]}
        tips=${steps.map(({ start, end, y }) => ({
          x: (start + end) / 2,
          lines: [count(y, "arrival"), `from ${format.tip(start)}`],
        }))}
      />
    </figure>
  `;
}
