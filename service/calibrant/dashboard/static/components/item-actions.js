// The buttons that move pretest items from one status to another.

import { ApiError, change, pathIn } from "../lib/api.js";
import { capital, count, listed, named, whole } from "../lib/format.js";
import { html, useState } from "../lib/html.js";
import { useCanEdit } from "../lib/session.js";
import { Approve, Plain, Reopen, Resume } from "./action-dialogs.js";
import { openDialog, warn } from "./dialog.js";
import { withFlagNames } from "./flags.js";
import { notify, notifyRefusal } from "./notice.js";

const MOST_CAUSES = 5;

const needsDecision = (items) => items.some((item) => item.needs_decision);
// Not so for an item that is approved again, to carry a new estimate into the bank.
const areRetired = (items) => items.every((item) => item.status === "retired");

// `dialog` gives the component that asks first, if any. `opposite` gives any action that undoes it.
const ACTIONS = {
  approve: {
    past: "Approved",
    dialog: () => Approve,
    opposite: (items) => areRetired(items) && "unapprove",
  },
  pause: {
    past: "Paused",
    dialog: () => null,
    opposite: (items) => !needsDecision(items) && "resume",
  },
  resume: { past: "Resumed", dialog: (items) => needsDecision(items) && Resume },
  reopen: { past: "Reopened", dialog: () => Reopen },
  retire: { past: "Retired", dialog: () => Plain },
  unapprove: { past: "Unapproved", dialog: () => Plain },
  withdraw: { past: "Withdrawn", dialog: () => Plain },
};

const isSound = (item) => !item.findings.length && item.verdict !== "fail";

/**
 * A button for each action that the service allows some of `items`. It acts on those alone, and
 * then calls `done`. A viewer gets none.
 */
export function ItemActions({ calibration, items, done }) {
  const [busy, setBusy] = useState(false);
  if (!useCanEdit()) return null;

  function start(action, able) {
    const act = (options) => actOn(calibration, action, able, options).then(done);
    const dialog = ACTIONS[action].dialog(able);
    if (dialog) return openDialog(html`<${dialog} action=${action} items=${able} act=${act} />`);
    setBusy(true);
    act()
      .catch(notifyRefusal)
      .finally(() => setBusy(false));
  }

  return Object.keys(ACTIONS).map((action) => {
    const able = items.filter((item) => item.actions.includes(action));
    if (!able.length) return null;
    return html`
      <button
        key=${action}
        type="button"
        class=${action === "approve" && able.every(isSound) ? "primary" : null}
        aria-disabled=${busy}
        onClick=${() => busy || start(action, able)}
      >
        ${capital(action) + (items.length > 1 ? ` ${whole(able.length)}` : "")}
      </button>
    `;
  });
}

/**
 * Act on those of `items` that are still as the user saw them, and say which were skipped. It
 * throws if all were refused for a cause that other `options`, such as `force`, might lift.
 */
export async function actOn(calibration, action, items, options) {
  const seen = items.map(({ id, status, flags, verdict }) => ({ id, status, flags, verdict }));
  const body = { action, seen, ...options };
  const { items: moved, skipped } = await change(pathIn(calibration, "item-actions"), { body });
  const causes = causesOf(skipped);
  if (!moved.length) {
    const refused = skipped.find(({ code }) => !code.endsWith("_changed"));
    if (refused) throw new ApiError(`Nothing was done. ${causes.join(" ")}`, refused.code);
    return warn("Nothing was done", causes);
  }

  const { past, opposite } = ACTIONS[action];
  const back = opposite?.(items);
  notify(`${past}: ${named(moved)}`, { undo: back && (() => actOn(calibration, back, moved)) });
  warn(`${past} ${count(moved.length, "item")}, and skipped ${whole(skipped.length)}`, causes);
}

/** A sentence for each cause, with the items that it holds for. */
function causesOf(skipped) {
  const causes = [...Map.groupBy(skipped, (each) => each.detail)].map(([detail, some]) => {
    const text = withFlagNames(detail).replace("`force`", "“Force”");
    return detail.startsWith("Item ") ? text : `${listed(some.map((each) => each.id))}: ${text}`;
  });
  return causes.length > MOST_CAUSES ? [...causes.slice(0, MOST_CAUSES), "And more."] : causes;
}
