// An item's flags and its verdict, with the buttons that follow their advice.

import { FlagCard, withFlagNames } from "../../components/flags.js";
import { html } from "../../lib/html.js";
import { KeyAdvice, KeyButtons } from "./key.js";

const VERDICTS = {
  pass: "Passes the criteria",
  fail: "Fails the criteria",
  undecided: "No verdict yet",
};

export function Findings({ calibration, item }) {
  const cards = item.findings.map((finding) =>
    finding.flag === "miskeyed"
      ? html`<${FlagCard}
          key="miskeyed"
          ...${finding}
          advice=${html`<${KeyAdvice} item=${item} />`}
        >
          <div class="buttons"><${KeyButtons} calibration=${calibration} item=${item} /></div>
        <//>`
      : html`<${FlagCard} key=${finding.flag} ...${finding} />`,
  );
  const starved = html`<${FlagCard}
    flag="starved"
    evidence="None of the latest arrivals could have been given this item."
  />`;
  return [cards, item.starved && starved];
}

/** Nothing where the calibration has no criteria. */
export function Verdict({ item: { verdict, reasons, stopped_early: stoppedEarly } }) {
  if (verdict === "undecided" && !reasons.length) return null;
  return html`
    <section class="finding verdict-${verdict}" aria-label="Verdict">
      <h2>${VERDICTS[verdict]}</h2>
      ${reasons.map(({ evidence }) => html`<p>${withFlagNames(evidence)}</p>`)}
      ${
        stoppedEarly &&
        html`<p class="muted">
          It was retired early, since it clearly can’t pass. Reopen it to overrule that.
        </p>`
      }
    </section>
  `;
}
