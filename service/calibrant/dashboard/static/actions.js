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
  resume: { past: "Resumed", start: resume },
  reopen: { past: "Reopened", start: reopen },
  withdraw: { past: "Withdrawn", start: withdraw },
};

const DECISIONS = {
  rescore: "Rescore: the scores were reversed, so turn them over",
  drop: "Drop: the key was wrong, so stop counting them",
  key_is_right: "Keep: the key was right all along",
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

/** The choice that miskeyed items need before they go back in the field, if there are any. */
function decisionChoice(items) {
  const waiting = items.filter((item) => item.needs_decision);
  if (!waiting.length) return null;
  const which = waiting.length === 1 ? waiting[0].id : count(waiting.length, "item");
  return h(
    "fieldset.choices",
    { "aria-label": "The responses so far" },
    h(
      "p.caution",
      `The key of ${which} looks wrong. If it is, first correct it on the delivery platform. What should become of the responses so far?`,
    ),
    Object.entries(DECISIONS).map(([value, text]) =>
      h("label.check", h("input", { type: "radio", name: "decision", value, required: true }), text),
    ),
  );
}

function resume(act, what, items) {
  const choice = decisionChoice(items);
  if (!choice) return atOnce(act);
  ask(`Resume ${what}?`, choice, "Resume", (data) => act({ decision: data.get("decision") }));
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
  const choice = decisionChoice(items);
  const target = h("input", {
    name: "target",
    type: "number",
    min: choice ? 1 : most + 1, // dropped responses don't count toward it
    value,
    required: true,
  });
  const content = [
    field("Responses to reach", target, `This includes the ${whole(most)} so far.`),
    choice,
  ];
  ask(`Reopen ${what}?`, content, "Reopen", (data) =>
    act({ target_responses: target.valueAsNumber, decision: data.get("decision") }),
  );
}

function withdraw(act, what) {
  const text =
    "A withdrawn item is no longer given. Its responses are kept, and you can reopen it.";
  ask(`Withdraw ${what}?`, h("p", text), "Withdraw", () => act());
}
