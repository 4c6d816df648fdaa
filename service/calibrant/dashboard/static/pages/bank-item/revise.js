// Revising one operational item: by hand, or to where its drift puts it.

import { ConfirmRevision } from "../../components/bank-actions.js";
import { DialogButton } from "../../components/dialog.js";
import { Input } from "../../components/fields.js";
import { decimal } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { useCanEdit } from "../../lib/session.js";
import { DescriptionFields, changedFields } from "../item/edit.js";
import { parameterLabels } from "../item/estimates.js";

export function Revise({ calibration, item }) {
  const isPolytomous = item.max_score > 1;
  const steps = isPolytomous
    ? item.thresholds.map((value, k) => [`thresholds.${k}`, `Threshold ${k + 1}`, value])
    : [];
  const parameters = Object.entries(parameterLabels(item))
    .filter(([name]) => name === "a" || !isPolytomous)
    .map(([name, label]) => [name, label, item[name]]);

  function revision(values) {
    const isChanged = ([name, , value]) => values[name] !== value;
    const changes = {
      ...Object.fromEntries(parameters.filter(isChanged).map(([name]) => [name, values[name]])),
      ...(isPolytomous &&
        steps.some(isChanged) && { thresholds: steps.map(([name]) => values[name]) }),
      ...changedFields(item, values),
    };
    return { items: [{ id: item.id, ...changes }] };
  }
  return html`
    <${ConfirmRevision}
      title="Revise ${item.id}"
      confirm="Revise"
      wide
      ...${{ calibration, revision }}
    >
      <div class="fields">
        ${[...parameters, ...steps].map(
          ([name, label, value]) =>
            html`<${Input} type="number" step="any" required ...${{ name, label, value }} />`,
        )}
      </div>
      <${DescriptionFields} item=${item} />
    <//>
  `;
}

export function ReviseToEstimate({ calibration, item }) {
  if (!useCanEdit() || item.suggested_b === null) return null;
  const dialog = html`
    <${ConfirmRevision}
      title="Revise ${item.id} to the estimate?"
      confirm="Revise"
      atOnce
      calibration=${calibration}
      revision=${() => ({ items: [{ id: item.id, b: item.suggested_b }] })}
    >
      <p>
        Later examinees are scored by the new difficulty, and the check for drift starts afresh.
      </p>
    <//>
  `;
  return html`<${DialogButton} class="primary" dialog=${dialog}>
    ${`Revise to b = ${decimal(item.suggested_b)}`}
  <//>`;
}
