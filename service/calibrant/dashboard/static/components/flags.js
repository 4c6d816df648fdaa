// What each flag is called, and what to do about it. The service supplies the evidence.

import { readable } from "../lib/format.js";
import { html } from "../lib/html.js";

const FLAGS = {
  miskeyed: [
    "Key looks wrong",
    "The estimates mean little until this is settled. If the key is wrong, correct it on the delivery platform. Resume or Reopen then asks whether to rescore the responses so far, drop them or keep them.",
  ],
  flat_slope: [
    "Flat slope",
    "Look for an ambiguous stem or a second defensible answer. As it is, the item adds little to a test.",
  ],
  too_easy: ["Too easy", "Look for a give-away, or keep the item for a weaker cohort."],
  too_hard: ["Too hard", "Check the key, or keep the item for an abler cohort."],
  misfit: [
    "Poor fit",
    "See where the points leave the curve. Guessing or a tempting distractor may be the cause.",
  ],
  unused_score: [
    "Unused score",
    "Check the rubric and the highest score, or merge the unused score with its neighbour.",
  ],
  disordered_steps: [
    "Steps out of order",
    "The estimates still hold. Check that the rubric tells this score from its neighbours.",
  ],
  dif: ["Groups differ", "Have the content reviewed for fairness before you approve it."],
  dependent: [
    "Depends on another item",
    "See whether one item gives the other away. Keep one of them, or score the two as one item.",
  ],
  often_omitted: ["Often omitted", "Check that the item displays properly and isn’t too long."],
  at_bound: ["Estimate at a bound", "Collect more responses, or withdraw the item."],
  fit_failed: ["Fit failed", "The fit is tried again as responses arrive."],
  check_failed: ["Check failed", "The check is tried again as responses arrive."],
  refitting: ["Being refitted", "Wait for the new estimate."],
  drift: ["Drifting", "Look for exposure or a change in teaching, then revise the bank."],
};

export const flagName = (flag) => FLAGS[flag]?.[0] ?? readable(flag);

export const FlagBadge = ({ flag, evidence }) =>
  html`<span class="badge flag" title=${evidence} data-flag=${flag}>${flagName(flag)}</span>`;

export const FlagCard = ({ flag, evidence }) => html`
  <section class="finding" data-flag=${flag}>
    <h2>${flagName(flag)} <code>${flag}</code></h2>
    <p>${evidence}</p>
    <p class="muted">${FLAGS[flag]?.[1]}</p>
  </section>
`;
