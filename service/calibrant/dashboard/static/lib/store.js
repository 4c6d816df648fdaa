// A value that lives outside the components, which are drawn again when it changes.

import { useLayoutEffect, useReducer } from "./html.js";

export function store(value) {
  const listeners = new Set();

  /** Returns a function that stops the watching. */
  function watch(listener) {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  function set(next) {
    if (next === value) return;
    value = next;
    for (const listener of [...listeners]) listener();
  }

  /** The value, as a hook. */
  function use() {
    const [, redraw] = useReducer((count) => count + 1, 0);
    const drawn = value;
    useLayoutEffect(() => {
      if (drawn !== value) redraw();
      return watch(redraw);
    }, []);
    return value;
  }

  return { get: () => value, set, watch, use };
}
