// A calibration at a glance: its progress, traffic and expected finish.

import { ArrivalsChart } from "../charts/arrivals.js";
import { call, pathIn } from "../lib/api.js";
import { count, rate, whole } from "../lib/format.js";
import { html } from "../lib/html.js";
import { links } from "../lib/links.js";
import { store } from "../lib/store.js";
import { finish } from "./forecast.js";
import { Badge, Meter, STATUSES, Stat } from "./parts.js";

const PHASES = { random: "Random phase", adaptive: "Running", complete: "Complete" };

/** Whether the user has followed a link to some items, which the table has yet to bring into view. */
export const tableWanted = store(false);

export const loadProgress = (id) => call(pathIn(id, "progress"));

export const methods = (state) =>
  `${state.model.toUpperCase()} · D = ${state.scale} · ${state.selector} · ${state.estimator}`;

export function PhaseBadge({ state }) {
  if (state.closed) return html`<${Badge} kind="closed" />`;
  if (!state.arrivals && !state.examinees_from_files) return html`<${Badge} kind="waiting" />`;
  const kind = state.phase === "complete" ? "approved" : "active";
  return html`<${Badge} kind=${kind}>${PHASES[state.phase]}<//>`;
}

/** A link to the items of each status, and to the flagged ones. */
export function StatusLinks({ state, progress }) {
  const chip = (kind, number, view, words = kind) =>
    number > 0 &&
    html`<a
      key=${kind}
      class="badge ${kind}"
      href=${links.calibration(state.id, view)}
      onClick=${() => tableWanted.set(true)}
    >
      ${`${whole(number)} ${words}`}
    </a>`;
  const ofStatus = (status) => {
    const words = status === "retired" ? "retired, to review" : status;
    return chip(status, state.items_by_status[status], { status }, words);
  };
  return html`
    <div class="chips">
      ${chip("flagged", progress?.flagged, { flag: "open" })} ${STATUSES.map(ofStatus)}
      ${chip("starved", progress?.starved?.length, { starved: "true" }, "that no examinee can get")}
      ${chip("drifting", progress?.drifting, { tab: "bank", flag: "drift" }, "drifting in the bank")}
    </div>
  `;
}

export function Summary({ state, progress }) {
  const { responses, responses_needed: needed, traffic } = progress;
  const total = responses + needed;
  const [when, why] = finish(state, progress);
  return html`
    <div class="summary">
      <div>
        <dl class="stats">
          <${Stat} label="Progress" value="${Math.floor((100 * responses) / (total || 1))}%">
            ${`${whole(responses)} of ${count(total, "response")}`}
          <//>
          <${Stat} label="Examinees" value=${whole(state.examinees)}>
            ${traffic && `${rate(traffic.per_hour).join(" ")} on average`}
          <//>
          <${Stat} label="Expected finish" value=${when}>${why}<//>
        </dl>
        <${Meter} value=${responses} max=${total} label="Responses collected" />
        <${StatusLinks} state=${state} progress=${progress} />
      </div>
      ${
        traffic
          ? html`<${ArrivalsChart} traffic=${traffic} />`
          : html`<p class="empty">No examinee has arrived yet.</p>`
      }
    </div>
  `;
}
