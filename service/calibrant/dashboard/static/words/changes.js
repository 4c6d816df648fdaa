// Changed values of settings and of items, in words.

import { readable, valueText } from "../lib/format.js";
import { SETTING_LABELS } from "./settings.js";

const ITEM_FIELDS = {
  a: "a",
  b: "b",
  c: "c",
  se_a: "SE a",
  se_b: "SE b",
  se_thresholds: "SE of the thresholds",
  b_guess: "Expected difficulty",
  content: "Content area",
  extra: "Kept as text",
  max_score: "Highest score",
  requires: "Only after",
};

export const fieldLabel = (name) => ITEM_FIELDS[name] ?? SETTING_LABELS[name] ?? readable(name);

/** "Label: old → new" for each value that differs. The criteria are compared one by one. */
export function changesIn(before, after, prefix = "") {
  return Object.keys({ ...before, ...after }).flatMap((name) => {
    if (name === "criteria") return changesIn(before[name] ?? {}, after[name] ?? {}, "criteria.");
    const [was, is] = [valueText(before[name]), valueText(after[name])];
    return was === is ? [] : `${fieldLabel(prefix + name)}: ${was} → ${is}`;
  });
}

/** The same for an operational item. A new one has no `before`, and a removed one no `after`. */
export function bankChanges(before, after) {
  if (!Object.keys(after).length) return ["Removed"];
  if (Object.keys(before).length) return changesIn(before, after);
  const parameters = ["a", after.thresholds?.length > 1 ? "thresholds" : "b", after.c && "c"];
  return [
    "Added",
    ...parameters.filter(Boolean).map((name) => `${fieldLabel(name)}: ${valueText(after[name])}`),
  ];
}
