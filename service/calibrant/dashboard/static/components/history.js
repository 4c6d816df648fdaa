// What happened to a calibration or to one item: when, by whom and why, newest first.

import { call, pathIn } from "../lib/api.js";
import { moment, whole } from "../lib/format.js";
import { html, useState } from "../lib/html.js";
import { useLive } from "../lib/live.js";
import { author, eventDetails, eventTitle } from "../words/events.js";
import { Loading } from "./parts.js";

const PAGE = 100;
const MOST_NAMED = 8;

/** With `item`, only that item's events. */
export function History({ calibration, item }) {
  // The id below which each page starts, from the newest page to the one shown.
  const [starts, setStarts] = useState([]);
  const after = starts.at(-1);
  const query = { item, newest_first: true, after, limit: PAGE + 1 };
  const load = () => call(pathIn(calibration, "events"), { query });
  const page = useLive(load, [calibration, item, after]);
  if (!page) return html`<${Loading} />`;

  const events = page.events.slice(0, PAGE);
  const hasOlder = page.events.length > PAGE;
  return html`
    <ol class="history">
      ${inRuns(events).map((run) => html`<${Entry} key=${run[0].id} run=${run} named=${!item} />`)}
    </ol>
    ${
      (hasOlder || after) &&
      html`<div class="buttons">
        <button disabled=${!after} onClick=${() => setStarts(starts.slice(0, -1))}>Newer</button>
        <button disabled=${!hasOlder} onClick=${() => setStarts([...starts, events.at(-1).id])}>
          Older
        </button>
      </div>`
    }
  `;
}

/** One action on many items leaves an event for each. They are shown as one. */
function inRuns(events) {
  const runs = [];
  const mark = ({ kind, at, key_id, note }) => JSON.stringify([kind, moment(at), key_id, note]);
  for (const event of events) {
    const last = runs.at(-1)?.[0];
    const isLike = last?.item && event.item && event.item !== last.item && !event.after.findings;
    if (isLike && mark(event) === mark(last) && "status" in event.after) runs.at(-1).push(event);
    else runs.push([event]);
  }
  return runs;
}

function Entry({ run, named }) {
  const [event] = run;
  const ids = run.toReversed().flatMap((each) => each.item ?? []);
  const more = ids.length > MOST_NAMED ? ` and ${whole(ids.length - MOST_NAMED)} more` : "";
  const details = run.length === 1 ? eventDetails(event) : [];
  return html`
    <li>
      <time datetime=${event.at}>${moment(event.at)}</time>
      <div>
        <p>
          <strong>${eventTitle(event)}</strong>
          ${named && ids.length > 0 && ` ${ids.slice(0, MOST_NAMED).join(", ")}${more}`}
        </p>
        ${details.length > 0 && html`<p class="muted">${details.join(" · ")}</p>`}
        ${event.note && html`<blockquote>${event.note}</blockquote>`}
      </div>
      <small>${author(event)}</small>
    </li>
  `;
}
