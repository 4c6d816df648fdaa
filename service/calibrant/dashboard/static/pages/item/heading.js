// The top of an item's page, with the ways back to its table and on to the items beside it.

import { Heading } from "../../components/parts.js";
import { call, pathIn } from "../../lib/api.js";
import { whole } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { links } from "../../lib/links.js";
import { useOnce } from "../../lib/live.js";
import { queryOf, viewOf } from "../calibration/table/view.js";

/** They are looked up once, so that acting on this item doesn't change which one is next. */
function Neighbours({ place }) {
  const { calibration, item, tab } = place;
  const url = pathIn(calibration, tab === "bank" ? "bank" : "items", item, "neighbours");
  const found = useOnce(() => call(url, { query: queryOf(place) }), [url]);
  const step = (text, id) =>
    id
      ? html`<a href=${links.item(calibration, id, viewOf(place))}>${text}</a>`
      : html`<span class="muted">${text}</span>`;
  return html`
    <nav class="neighbours" aria-label="Items of the table">
      ${step("Previous", found?.previous)}
      <span class="muted">${found && `${whole(found.position)} of ${whole(found.matching)}`}</span>
      ${step("Next", found?.next)}
    </nav>
  `;
}

/** `place` is the page's address. The `badge` and the children, which are buttons, need `item`. */
export function ItemHeading({ place, item, badge, children }) {
  const trail = [
    ["Calibrations", links.overview],
    [place.calibration, links.calibration(place.calibration, viewOf(place))],
  ];
  return html`
    <${Heading} trail=${trail} title=${place.item}>
      ${
        item &&
        html`
          <div class="row about">
            ${badge}
            <span class="muted">${[item.label, item.content].filter(Boolean).join(" · ")}</span>
          </div>
          <div class="buttons">${children}</div>
          <${Neighbours} place=${place} />
        `
      }
    <//>
  `;
}
