// How an item is described and who may get it, with the rest of its set.

import { DialogButton } from "../../components/dialog.js";
import { Card } from "../../components/parts.js";
import { call, pathIn } from "../../lib/api.js";
import { valueText } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { links } from "../../lib/links.js";
import { useLive } from "../../lib/live.js";
import { useCanEdit } from "../../lib/session.js";
import { fieldLabel } from "../../words/changes.js";
import { Edit, FIELDS } from "./edit.js";

function SetMembers({ calibration, item }) {
  const view = { set: item.set, sort: "added" };
  const table = useLive(() => call(pathIn(calibration, "item-table"), { query: view }), [item.set]);
  const members = table?.rows.map(({ id }, k) => [
    k > 0 && ", ",
    id === item.id ? id : html`<a href=${links.item(calibration, id, view)}>${id}</a>`,
  ]);
  return html`<a href=${links.calibration(calibration, view)}>${item.set}</a
    >${members && ": "}${members}`;
}

/** `dialog` is the component that edits the item. Only the fields that an item has are shown. */
export function Description({ calibration, item, dialog = Edit }) {
  const shown = (name) => {
    if (name === "set" && item.set)
      return html`<${SetMembers} calibration=${calibration} item=${item} />`;
    return name === "groups" && !item.groups.length ? "Any" : valueText(item[name]);
  };
  const edit = html`<${dialog} calibration=${calibration} item=${item} />`;
  const buttons = useCanEdit() && html`<${DialogButton} dialog=${edit}>Edit<//>`;
  return html`
    <${Card} title="Description" buttons=${buttons}>
      <dl class="facts">
        ${Object.keys(FIELDS)
          .filter((name) => name in item)
          .map(
            (name) =>
              html`<div>
                <dt>${fieldLabel(name)}</dt>
                <dd>${shown(name)}</dd>
              </div>`,
          )}
      </dl>
    <//>
  `;
}
