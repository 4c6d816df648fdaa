// A table's view, which lives in the address: its filters, order, columns and offset.

import { given } from "../../../lib/api.js";

export const PAGE = 50;
const FILTERS = ["search", "status", "flag", "verdict", "set", "group", "starved"];
const ORDER = ["sort", "descending"];

const pick = (place, names) =>
  Object.fromEntries(given(place).filter(([name]) => names.includes(name)));

export const filtersOf = (place) => pick(place, FILTERS);

/** What picks and orders the rows, as the table's route and the exports take it. */
export const queryOf = (place) => pick(place, [...FILTERS, ...ORDER]);

export const viewOf = (place) => pick(place, ["tab", ...FILTERS, ...ORDER, "columns", "offset"]);
