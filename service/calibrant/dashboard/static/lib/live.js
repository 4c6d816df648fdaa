// Keeping a page up to date without weighing on the exam.

import { changes } from "./api.js";
import { useLayoutEffect, useState } from "./html.js";
import { store } from "./store.js";

const PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 30_000;
// The pause grows with a refresh's cost, so a page keeps the service busy a tenth of the time.
const REST = 9;

/** Each load that is failing, as `{signal, message}`. */
export const troubles = store([]);

/**
 * The result of `load`, which is called now, from time to time, when `inputs` change, and after
 * each change that the user makes. It is undefined until the first, and then always the latest.
 * `load` gets `{asked}`, which is false when only the passing of time calls for it.
 */
export const useLive = (load, inputs) => useLoaded(load, inputs, false);

/** The same for what never changes: `load` is repeated only until it succeeds. */
export const useOnce = (load, inputs) => useLoaded(load, inputs, true);

function useLoaded(load, inputs, once) {
  const [value, setValue] = useState();
  useLayoutEffect(() => poll(load, setValue, once), inputs);
  return value;
}

/** Returns a function that stops it. */
function poll(load, show, once) {
  const stopping = new AbortController();
  const { signal } = stopping;
  let [timer, latest, asked] = [0, 0, true];

  async function refresh() {
    clearTimeout(timer);
    if (document.hidden && !asked) return;
    const [turn, start] = [++latest, performance.now()];
    const [outcome] = await Promise.allSettled([(async () => load({ asked }))()]);
    if (signal.aborted || turn !== latest) return;
    const pause = Math.max(PAUSE_MS, REST * (performance.now() - start));
    timer = setTimeout(refresh, Math.min(pause, LONGEST_PAUSE_MS));
    report(signal, outcome.reason);
    if (outcome.status === "rejected") return;
    asked = false;
    show(outcome.value);
    if (once) stop();
  }

  const unwatch = changes.watch(() => {
    asked = true;
    refresh();
  });

  function stop() {
    stopping.abort();
    unwatch();
    clearTimeout(timer);
    report(signal, null);
  }

  document.addEventListener("visibilitychange", refresh, { signal });
  refresh();
  return stop;
}

function report(signal, failure) {
  const others = troubles.get().filter((each) => each.signal !== signal);
  if (failure) {
    const stale = failure.status < 500 ? "" : " What you see may be out of date; trying again.";
    troubles.set([...others, { signal, message: failure.message + stale }]);
  } else if (others.length < troubles.get().length) troubles.set(others);
}

/** `load`, but called again only when `stamp` differs from the last. */
export function whenChanged(load) {
  let last = {};
  return async (...stamp) => {
    const text = JSON.stringify(stamp);
    if (last.text !== text) last = { text, value: await load() };
    return last.value;
  };
}
