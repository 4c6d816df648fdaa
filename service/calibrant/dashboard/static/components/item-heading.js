// The top of an item's page, with the way back to the table that it was opened from.

import { html } from "../lib/html.js";
import { links } from "../lib/links.js";
import { Heading } from "./parts.js";

/** `place` is the page's address. The children follow the title. */
export function ItemHeading({ place, children }) {
  const { calibration, item, ...view } = place;
  const trail = [
    ["Calibrations", links.overview],
    [calibration, links.calibration(calibration, view)],
  ];
  return html`<${Heading} trail=${trail} title=${item}>${children}<//>`;
}
