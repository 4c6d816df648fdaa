// The parts of D3 that the charts use. They are fetched only when a first chart is shown.

import { useOnce } from "../lib/live.js";

let [d3, failures] = [undefined, 0];

async function load() {
  try {
    // A browser remembers a script that failed to load, so each new try has an address of its own.
    return (d3 ??= await import(`../vendor/d3.js${failures ? `?try=${failures}` : ""}`));
  } catch {
    failures++;
    throw new Error("The charts couldn’t be loaded.");
  }
}

/** Undefined until it has loaded. */
export const useD3 = () => useOnce(load, []) ?? d3;
