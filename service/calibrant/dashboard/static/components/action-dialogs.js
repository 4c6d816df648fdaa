// What is asked before an action on items. Each dialog gets the `action`, its `items`, and `act`.

import { capital, listed, named, whole } from "../lib/format.js";
import { html, useState } from "../lib/html.js";
import { Confirm } from "./dialog.js";
import { Check, Choices, Input } from "./fields.js";

const EFFECTS = {
  approve: "An approved item joins the operational bank with its present estimates.",
  retire: "A retired item is no longer given, and can be approved on the responses that it has.",
  unapprove:
    "The item leaves the operational bank for later arrivals, and is a retired item again.",
  withdraw: "A withdrawn item is no longer given. Its responses are kept, and you can reopen it.",
};
const DECISIONS = {
  rescore: "Rescore: the scores were reversed, so turn them over",
  drop: "Drop: the key was wrong, so stop counting them",
  key_is_right: "Keep: the key was right all along",
};

const idsOf = (items) => listed(items.map((item) => item.id));

export const Plain = ({ action, items, act, children }) => html`
  <${Confirm} title="${capital(action)} ${named(items)}?" confirm=${capital(action)} submit=${act}>
    ${EFFECTS[action] && html`<p>${EFFECTS[action]}</p>`}
    ${items.length > 1 && html`<p class="muted">${idsOf(items)}</p>`} ${children}
  <//>
`;

export function Approve({ act, ...props }) {
  const [refused, setRefused] = useState(false);
  const { items } = props;
  const flagged = items.filter((item) => item.findings.length);
  const failed = items.filter((item) => item.verdict === "fail");
  const caution = (what, some) =>
    some.length > 0 && html`<p class="caution">${`${what}: ${idsOf(some)}`}</p>`;

  const submit = (values) =>
    act(values).catch((refusal) => {
      if (refusal.code === "item_flagged") setRefused(true);
      throw refusal;
    });
  return html`
    <${Plain} ...${props} act=${submit}>
      ${caution("Flagged", flagged)} ${caution("Failing the criteria", failed)}
      ${refused && html`<${Check} name="force" label="Force" hint="Approve despite a doubtful key or fit." />`}
    <//>
  `;
}

/** The choice that miskeyed items need before they go back in the field, if there are any. */
function Decision({ items }) {
  const waiting = items.filter((item) => item.needs_decision);
  if (!waiting.length) return null;
  return html`
    <p class="caution">
      ${`The key of ${named(waiting)} looks wrong. If it is, first correct it on the delivery platform.`}
    </p>
    <${Choices} name="decision" label="The responses so far" choices=${DECISIONS} />
  `;
}

export const Resume = (props) =>
  html`<${Plain} ...${props}><${Decision} items=${props.items} /><//>`;

export function Reopen(props) {
  const { items } = props;
  const most = Math.max(...items.map((item) => item.responses));
  const mayDrop = items.some((item) => item.needs_decision);
  return html`
    <${Plain} ...${props}>
      <${Input}
        name="target_responses"
        label="Responses to reach"
        hint="This includes the ${whole(most)} so far."
        type="number"
        min=${mayDrop ? 1 : most + 1}
        value=${Math.max(2 * most, ...items.map((item) => item.target_responses))}
        required
      />
      <${Decision} items=${items} />
    <//>
  `;
}
