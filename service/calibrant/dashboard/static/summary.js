// A calibration at a glance: its progress, traffic and expected finish.

import { call, path } from "./api.js";
import { h } from "./dom.js";
import { count, duration, moment, period, rate, whole } from "./format.js";
import { links } from "./links.js";
import { STATUSES, badge, meter, stat } from "./parts.js";
import { localTime, plot } from "./plot.js";

const PHASES = { random: "Random phase", adaptive: "Running", complete: "Complete" };

export const loadProgress = (id) => call(path("calibrations", id, "progress"));

export const methods = (state) =>
  `${state.model.toUpperCase()} · D = ${state.scale} · ${state.selector} · ${state.estimator}`;

export function phaseBadge(state) {
  if (!state.arrivals) return badge("queued", "Waiting");
  return badge(state.phase === "complete" ? "approved" : "active", PHASES[state.phase]);
}

/** A link to the items of each status, and to the flagged ones. */
export function statusLinks(state, { flagged, drifting } = {}) {
  const chip = (kind, number, view, words = kind) =>
    number > 0 &&
    h(`a.badge.${kind}`, { href: links.calibration(state.id, view) }, `${whole(number)} ${words}`);
  return h(
    "div.chips",
    chip("flagged", flagged, { flag: "open" }),
    STATUSES.map((status) =>
      chip(
        status,
        state.items_by_status[status],
        { status },
        status === "retired" ? "retired, to review" : status,
      ),
    ),
    chip("drifting", drifting, { tab: "bank", flag: "drift" }, "drifting in the bank"),
  );
}

export function summary(state, progress) {
  const { responses, responses_needed: needed, traffic } = progress;
  const total = responses + needed;
  const [pace, unit] = traffic ? rate(traffic.per_hour) : ["–", "None yet"];
  return h(
    "div.summary",
    h(
      "div",
      h(
        "dl.stats",
        stat(
          "Progress",
          `${Math.floor((100 * responses) / (total || 1))}%`,
          `${whole(responses)} of ${count(total, "response")}`,
        ),
        stat("Examinees", whole(state.examinees), traffic && `${pace} ${unit} on average`),
        stat("Expected finish", ...finish(state, progress)),
      ),
      meter(responses, total, "Responses collected"),
      statusLinks(state, progress),
    ),
    traffic ? trafficChart(traffic) : h("p.empty", "No examinee has arrived yet."),
  );
}

function finish(state, { seconds_left: seconds, examinees_needed: needed, starved }) {
  const { active, paused, ...closed } = state.items_by_status;
  if (!active && paused) return ["On hold", "Only paused items are left"];
  if (!active)
    return Object.values(closed).some(Boolean)
      ? ["Done", "No item is open"]
      : ["–", "No items yet"];
  if (starved.length) return ["Held up", `No recent examinee can get ${count(starved.length, "item")}`];
  const more = `${state.target_se ? "Up to" : "About"} ${count(needed, "more examinee")}`;
  if (seconds === null) return ["–", more];
  if (seconds > 3 * 365 * 86_400) return ["Years away", more];
  return [`In ${duration(seconds)}`, [moment(Date.now() + 1000 * seconds), h("br"), more]];
}

function trafficChart({ start, step_seconds: step, arrivals, last_arrival: last }) {
  const at = (steps) => localTime(Date.parse(start) + 1000 * step * steps);
  const quiet = (Date.now() - Date.parse(last)) / 1000;
  const title = `Arrivals per ${period(step)}`;
  return h(
    "figure",
    h("figcaption", title, quiet > 120 && ` · the last ${duration(quiet)} ago`),
    plot("short", title, (c) => ({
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
    })),
  );
}
