// Every calibration: the running ones in full, the complete ones in a list.

import { Card, Heading, Loading } from "../components/parts.js";
import { PhaseBadge, StatusLinks, Summary, loadProgress, methods } from "../components/summary.js";
import { call, every, isDots, path, pathIn } from "../lib/api.js";
import { count } from "../lib/format.js";
import { html } from "../lib/html.js";
import { links } from "../lib/links.js";
import { useLive } from "../lib/live.js";
import { useCanEdit } from "../lib/session.js";

export function OverviewPage() {
  const entries = useLive(load, []);
  return html`
    <${Heading} title="Calibrations">
      ${
        useCanEdit() &&
        html`<div class="buttons">
          <a class="button primary" href=${links.create}>New calibration</a>
        </div>`
      }
    <//>
    <div class="stack">
      ${entries ? html`<${Cards} entries=${entries} />` : html`<${Loading} />`}
    </div>
  `;
}

async function load() {
  const states = await every(path("calibrations"), "calibrations");
  const entries = [];
  for (const state of states.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at))) {
    entries.push({ key: state.id, state, ...(await detailsOf(state)) });
  }
  return entries;
}

async function detailsOf({ id, phase, arrivals }) {
  if (isDots(id)) return {};
  // Asking after its progress would keep a complete calibration in the service's memory.
  if (phase === "complete" && arrivals) return { waiting: await call(pathIn(id, "waiting")) };
  return { progress: await loadProgress(id) };
}

function Cards({ entries }) {
  if (!entries.length) return html`<${Welcome} />`;
  const complete = entries.filter(({ progress }) => !progress);
  return html`
    ${entries.map((entry) => entry.progress && html`<${Running} ...${entry} />`)}
    ${
      complete.length > 0 &&
      html`<${Card} title="Complete">
        <ul class="list">
          ${complete.map((entry) => html`<${Complete} ...${entry} />`)}
        </ul>
      <//>`
    }
  `;
}

const Name = ({ state }) => html`<a href=${links.calibration(state.id)}>${state.id}</a>`;

const Running = ({ state, progress }) => html`
  <article class="card">
    <header class="row">
      <h2><${Name} state=${state} /></h2>
      <${PhaseBadge} state=${state} />
      <span class="muted end">${methods(state)}</span>
    </header>
    <${Summary} state=${state} progress=${progress} />
  </article>
`;

const Complete = ({ state, waiting }) => html`
  <li>
    <h3><${Name} state=${state} /></h3>
    <span class="muted"
      >${`${state.model.toUpperCase()} · ${count(state.examinees, "examinee")}`}</span
    >
    <${StatusLinks} state=${state} progress=${waiting} />
  </li>
`;

const Welcome = () => html`
  <section class="card empty">
    <h2>No calibrations yet</h2>
    <p>One starts with an operational bank and a list of new items.</p>
  </section>
`;
