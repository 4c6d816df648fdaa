// Pausing, resuming, approving, reopening and withdrawing items.

import { call, path } from "./api.js";
import { h } from "./dom.js";
import { count, whole } from "./format.js";
import { ask } from "./forms.js";
import { notify } from "./messages.js";
import { capital, field } from "./parts.js";

const ACTIONS = {
  approve: { past: "Approved", start: approve },
  pause: { past: "Paused", start: atOnce },
  resume: { past: "Resumed", start: atOnce },
  reopen: { past: "Reopened", start: reopen },
  withdraw: { past: "Withdrawn", start: withdraw },
};

/** A button for each action that some of `items` can take. It acts on those alone. */
export function actionButtons(calibration, items, done) {
  return Object.entries(ACTIONS).map(([action, { past, start }]) => {
    const able = items.filter((item) => item.actions.includes(action));
    if (!able.length) return null;
    const what = able.length === 1 ? able[0].id : count(able.length, "item");

    async function act(options = {}) {
      const body = { action, items: able.map((item) => item.id), ...options };
      await call(path("calibrations", calibration, "item-actions"), { body });
      notify(`${past}: ${what}`);
      done();
    }
    return h(
      action === "approve" ? "button.primary" : "button",
      { key: action, type: "button", onclick: () => start(act, what, able) },
      capital(action),
      items.length > 1 && ` ${whole(able.length)}`,
    );
  });
}

function atOnce(act) {
  act().catch((refusal) => notify(refusal.message));
}

function approve(act, what, items) {
  const flagged = items.filter((item) => item.findings.length).length;
  const force = h(
    "label.check",
    { hidden: true },
    h("input", { type: "checkbox", name: "force" }),
    "Force: approve despite a doubtful key or fit",
  );
  const content = [
    h(
      "p",
      "An approved item joins the operational bank with its present estimates. This can’t be undone.",
    ),
    flagged > 0 &&
      h(
        "p.caution",
        items.length > 1 ? `Flagged among them: ${whole(flagged)}.` : "This item is flagged.",
      ),
    force,
  ];
  ask(`Approve ${what}?`, content, "Approve", (data) =>
    act({ force: data.has("force") }).catch((refusal) => {
      if (refusal.code === "item_flagged") force.hidden = false;
      throw refusal;
    }),
  );
}

function reopen(act, what, items) {
  const most = Math.max(...items.map((item) => item.responses));
  const value = Math.max(2 * most, ...items.map((item) => item.target_responses));
  const target = h("input", {
    name: "target",
    type: "number",
    min: most + 1,
    value,
    required: true,
  });
  const content = field("Responses to reach", target, `This includes the ${whole(most)} so far.`);
  ask(`Reopen ${what}?`, content, "Reopen", () => act({ target_responses: target.valueAsNumber }));
}

function withdraw(act, what) {
  const text =
    "A withdrawn item is no longer given. Its responses are kept, and you can reopen it.";
  ask(`Withdraw ${what}?`, h("p", text), "Withdraw", () => act());
}
