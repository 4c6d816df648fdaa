// When a calibration is expected to finish, in words.

import { count, duration, moment } from "../lib/format.js";
import { html } from "../lib/html.js";

/** A headline, and a note to go under it. */
export function finish(state, { seconds_left: seconds, examinees_needed: needed, starved }) {
  if (state.closed) return ["Closed", "No more items are given out"];
  const { active, paused, ...closed } = state.items_by_status;
  if (!active && paused) return ["On hold", "Only paused items are left"];
  if (!active)
    return Object.values(closed).some(Boolean)
      ? ["Done", "No item is open"]
      : ["–", "No items yet"];
  if (starved.length)
    return ["Held up", `No recent examinee can get ${count(starved.length, "item")}`];
  const more = `${state.target_se ? "Up to" : "About"} ${count(needed, "more examinee")}`;
  if (seconds === null) return ["–", more];
  if (seconds > 3 * 365 * 86_400) return ["Years away", more];
  return [`In ${duration(seconds)}`, [moment(Date.now() + 1000 * seconds), html`<br />`, more]];
}
