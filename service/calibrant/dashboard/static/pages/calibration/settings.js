// A calibration's settings.

import { valueIn } from "../../components/setting-fields.js";
import { valueText } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { SETTINGS } from "../../words/settings.js";

export const SettingsTab = ({ state }) => html`
  <section class="card">
    <dl class="settings">
      ${Object.entries(SETTINGS).map(
        ([name, [label, hint]]) =>
          html` <div>
            <dt>${label}</dt>
            <dd>${valueText(valueIn(state, name))}</dd>
            <dd class="muted">${hint}</dd>
          </div>`,
      )}
    </dl>
  </section>
`;
