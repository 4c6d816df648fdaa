// What each flag is called, and what to do about it. The service supplies the evidence.

import { readable } from "../lib/format.js";
import { html } from "../lib/html.js";

const FLAGS = {
  miskeyed: ["Key looks wrong"], // its advice depends on the item: see pages/item/key.js
  flat_slope: [
    "Flat slope",
    "Look for an ambiguous stem or a second defensible answer. As it is, the item adds little to a test.",
  ],
  too_easy: ["Too easy", "Look for a give-away, or keep the item for a weaker cohort."],
  too_hard: [
    "Too hard",
    "Check the key and rescore if it is wrong, or keep the item for an abler cohort.",
  ],
  misfit: [
    "Poor fit",
    "See where the points leave the curve. Guessing or a tempting distractor may be the cause.",
  ],
  unused_score: [
    "Unused score",
    "Check the rubric and the highest score, and collect more responses if both are right. To merge two scores, withdraw the item and add it afresh.",
  ],
  disordered_steps: [
    "Steps out of order",
    "The estimates still hold. Check that the rubric tells this score from its neighbours.",
  ],
  dif: ["Groups differ", "Have the content reviewed for fairness before you approve it."],
  dependent: [
    "Depends on another item",
    "See whether one item gives the other away. Withdraw one of them or, unless they share a set, edit this item to make them enemies.",
  ],
  often_omitted: ["Often omitted", "Check that the item displays properly and isn’t too long."],
  at_bound: [
    "Estimate at a bound",
    "Collect more responses, by reopening the item if it has retired, or withdraw it.",
  ],
  fit_failed: [
    "Fit failed",
    "The fit is tried again as responses arrive. Reopen a retired item to get more.",
  ],
  check_failed: [
    "Check failed",
    "The check is tried again as responses arrive. Reopen a retired item to get more.",
  ],
  refitting: ["Being refitted", "Wait for the new estimate."],
  drift: [
    "Drifting",
    "Look for exposure or a change in teaching, or check its key. Then revise the item, calibrate it afresh or remove it.",
  ],
  moved_since_approval: [
    "Moved since approval",
    "The bank still has the values that were approved.",
  ],
  starved: ["Nobody can get it", "Edit its groups, required items or enemies, or withdraw it."],
};

export const flagName = (flag) => FLAGS[flag]?.[0] ?? readable(flag);

/** One of the service's sentences, with the flags after "flagged" under their own names. */
export const withFlagNames = (sentence) =>
  sentence.replace(/(?<=flagged )\w+(, \w+)*(?=[.;])/, (flags) =>
    flags.replace(/\w+/g, (flag) => `“${flagName(flag)}”`),
  );

export const FlagBadge = ({ flag, evidence }) =>
  html`<span class="badge flag" title=${evidence} data-flag=${flag}>${flagName(flag)}</span>`;

export const FlagCard = ({ flag, evidence, advice = FLAGS[flag]?.[1], children }) => html`
  <section class="finding" data-flag=${flag}>
    <h2>${flagName(flag)} <code>${flag}</code></h2>
    <p>${evidence}</p>
    <p class="muted">${advice}</p>
    ${children}
  </section>
`;
