// The pages' addresses. They are fragments, so that one static file serves them all.

import { store } from "./store.js";

function link(fields) {
  const given = Object.entries(fields).filter(([, value]) => value);
  return `#/${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

/** A `view` is a tab, with its table's filters, order and offset. An item's link carries it along. */
export const links = {
  overview: link({}),
  create: link({ create: 1 }),
  calibration: (calibration, view = {}) => link({ calibration, ...view }),
  item: (calibration, item, view = {}) => link({ calibration, item, ...view }),
};

const parse = () => Object.fromEntries(new URLSearchParams(location.hash.replace(/^#\/?/, "")));

/** The fields of the present address. */
export const place = store(parse());
addEventListener("hashchange", () => place.set(parse()));

/** Go to a link without leaving a step for the Back button. */
export function replacePlace(href) {
  history.replaceState(null, "", href);
  place.set(parse());
}

export function goTo(href) {
  history.pushState(null, "", href);
  place.set(parse());
}
