// What is kept of a table while the user is elsewhere: its view, its ticks and how far down it was.

import { useLayoutEffect } from "../../../lib/html.js";
import { place } from "../../../lib/links.js";
import { session } from "../../../lib/session.js";

const tables = new Map();
session.watch(() => tables.clear());
// By way of the overview, a table opens at its top again.
place.watch(() => place.get().calibration || tables.forEach((memory) => (memory.left = null)));

/** An object that outlives the table's component. */
export function memoryOf(calibration, tab = "") {
  const key = JSON.stringify([calibration, tab]);
  if (!tables.has(key)) tables.set(key, {});
  return tables.get(key);
}

/** Back from an item's page, once the table is `ready`, put the scroll and the focus as they were. */
export function useReturn(memory, ready, element) {
  useLayoutEffect(
    () =>
      place.watch(() => {
        const { item } = place.get();
        memory.left = item && { item, scroll: scrollY };
      }),
    [],
  );
  useLayoutEffect(() => {
    if (!ready || !memory.left) return;
    const { item, scroll } = memory.left;
    memory.left = null;
    scrollTo(0, scroll);
    const links = [...element.current.querySelectorAll("td.name a")];
    links.find((link) => link.textContent === item)?.focus({ preventScroll: true });
  }, [ready]);
}
