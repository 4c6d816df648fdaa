// Settling a key that looks wrong: by rescoring, or by saying that it is right.

import { Confirm, DialogButton } from "../../components/dialog.js";
import { notify } from "../../components/notice.js";
import { change, pathIn } from "../../lib/api.js";
import { html } from "../../lib/html.js";
import { useCanEdit } from "../../lib/session.js";
import { Rescore, keyText } from "./rescore.js";

export function KeyAdvice({ item }) {
  if (!item.needs_decision) {
    return "An admin has confirmed that the key is right, so the responses count as they are.";
  }
  return "The estimates mean little until this is settled. Correct a wrong key on the delivery platform too.";
}

function confirmKey(calibration, item, isRight, note) {
  const body = { key_is_right: isRight, note };
  return change(pathIn(calibration, "items", item.id, "key-confirmation"), { body });
}

function KeyIsRight({ calibration, item }) {
  async function submit({ note }) {
    await confirmKey(calibration, item, true, note);
    notify(`Key confirmed: ${item.id}`, { undo: () => confirmKey(calibration, item, false) });
  }
  return html`
    <${Confirm} title="Is the key of ${item.id} right?" confirm="Confirm" submit=${submit}>
      <p>
        No response changes, and the item can go back in the field as it is. It keeps its flag for
        as long as abler examinees do worse on it.
      </p>
    <//>
  `;
}

function DoubtKey({ calibration, item }) {
  const submit = ({ note }) => confirmKey(calibration, item, false, note);
  return html`
    <${Confirm} title="Take back the confirmation?" confirm="Take back" submit=${submit}>
      <p>The key will need a decision again. The item’s status stays as it is.</p>
    <//>
  `;
}

export function KeyButtons({ calibration, item }) {
  if (!useCanEdit()) return null;
  const button = (text, dialog, { primary, ...props } = {}) => html`
    <${DialogButton}
      key=${text}
      class=${primary ? "primary" : null}
      dialog=${html`<${dialog} calibration=${calibration} item=${item} ...${props} />`}
    >
      ${text}
    <//>
  `;
  if (!item.needs_decision) return button("Take back the confirmation", DoubtKey);
  const suggested = item.suggested_key;
  return [
    suggested
      ? button(`Rescore by ${keyText(suggested)}`, Rescore, { primary: true, way: "key" })
      : button("Rescore the responses", Rescore),
    button("Drop the responses", Rescore, { way: "drop" }),
    button("The key is right", KeyIsRight),
  ];
}
