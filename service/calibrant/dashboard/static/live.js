// Keeping a page up to date without weighing on the exam.

import { trouble } from "./messages.js";

const PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 30_000;
// The pause grows with a refresh's cost, so a page keeps the service busy a tenth of the time.
const REST = 9;

/**
 * Call `show(await load())` now and from time to time, until `signal` aborts.
 * Returns a function that does it at once, and drops whatever was still on its way.
 */
export function live(signal, load, show) {
  let [timer, latest] = [0, 0];

  async function refresh() {
    clearTimeout(timer);
    if (signal.aborted || (document.hidden && latest)) return;
    const [turn, start] = [++latest, performance.now()];
    const [outcome] = await Promise.allSettled([load()]);
    if (signal.aborted || turn !== latest) return;
    const pause = Math.max(PAUSE_MS, REST * (performance.now() - start));
    timer = setTimeout(refresh, Math.min(pause, LONGEST_PAUSE_MS));
    if (outcome.status === "fulfilled") {
      trouble("");
      show(outcome.value);
    } else {
      const { message, status } = outcome.reason;
      trouble(status < 500 ? message : `${message} What you see may be out of date; trying again.`);
    }
  }

  document.addEventListener("visibilitychange", refresh, { signal });
  refresh();
  return refresh;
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
