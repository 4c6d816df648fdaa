// Who has come, and what has been learned of their abilities.

import { Card, PlainTable, Stat } from "../../components/parts.js";
import { count, decimal, whole } from "../../lib/format.js";
import { html } from "../../lib/html.js";

const LEARNED =
  "Of true ability θ, learned from the operational test. After a change of cohort, the latest cohort’s.";
const FIXED = "The settings hold the population fixed, so nothing is learned of it.";

export function ExamineesTab({ state }) {
  const rows = state.populations.map(({ group, examinees, mean, sd }) => [
    group ?? html`<em>All together</em>`,
    whole(examinees),
    decimal(mean),
    decimal(sd),
  ]);
  return html`
    <div class="columns">
      <${Card} title="So far">
        <dl class="stats">
          <${Stat} label="Arrivals" value=${whole(state.arrivals)}>
            ${`${whole(state.examinees)} got a pretest item`}
          <//>
          <${Stat} label="Pretest answers" value=${whole(state.answers)}
            >Whether or not they count<//
          >
          <${Stat} label="Examinees from files" value=${whole(state.examinees_from_files)}>
            ${`With ${count(state.responses_from_files, "pretest response")}`}
          <//>
        </dl>
      <//>
      <${Card} title="Populations" note=${state.population.kind === "fixed" ? FIXED : LEARNED}>
        <${PlainTable} header=${["Group", "Learned from", "Mean", "SD"]} rows=${rows} />
      <//>
    </div>
  `;
}
