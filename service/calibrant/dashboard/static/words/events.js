// The history's events and the corrections, in words.

import { flagName } from "../components/flags.js";
import { count, listed, readable, valueText, whole } from "../lib/format.js";
import { bankChanges, changesIn } from "./changes.js";

const CORRECTIONS = {
  key: ({ key }) => (key ? `Rescored by the key ${valueText(key)}` : "Rescored by a new key"),
  reverse: () => "Scores reversed",
  drop: () => "Responses dropped",
  scores: () => "Scores corrected",
  void: () => "Tests voided",
  erase: () => "Examinees erased",
  rapid_guesses: ({ min_response_seconds: seconds }) =>
    seconds === undefined ? "Rapid guesses left out" : `Answers under ${seconds} s left out`,
  unrevised: () => "Examinees scored again after a bank change was undone",
  bank_revision: () => "Bank changed",
};

/** `detail` has the correction's `kind`, and what it was about. */
export const correctionTitle = (detail) =>
  CORRECTIONS[detail.kind]?.(detail) ?? readable(detail.kind ?? "corrected");

/** The numbers among an event's values or a correction's detail. */
export const countsIn = ({ examinees, responses, counted, added, revised, removed }) =>
  [
    examinees > 0 && count(examinees, "examinee"),
    responses > 0 && count(responses, "response"),
    counted > 0 && `${whole(counted)} counted`,
    added > 0 && `${whole(added)} added`,
    revised > 0 && `${whole(revised)} changed`,
    removed > 0 && `${whole(removed)} removed`,
  ].filter(Boolean);

const TITLES = {
  created: "Calibration created",
  closed: "Calibration closed",
  opened: "Calibration opened again",
  admitted: "Entered the field",
  unapproved: "Approval taken back",
  unflagged: "Flag lifted",
  key_confirmed: "Key confirmed as right",
  key_doubted: "Key’s confirmation taken back",
  responses_loaded: "Responses added from a file",
  responses_placed: "Late responses counted after all",
  bank_revised: "Bank changed",
  undone: "Correction undone",
};

export const eventTitle = ({ kind, after }) =>
  kind === "corrected" || kind === "erased"
    ? correctionTitle({ kind: kind === "erased" ? "erase" : undefined, ...after })
    : (TITLES[kind] ?? readable(kind));

const changed = ({ before, after }) => changesIn(before, after);

function revised({ item, before, after, items }) {
  if (item) return bankChanges(before, after);
  if (items.length === 1) return [items[0].item, ...bankChanges(items[0].before, items[0].after)];
  const total = after.added + after.revised + after.removed;
  return [
    ...countsIn(after),
    listed(
      items.map((each) => each.item),
      total,
    ),
  ];
}

const DETAILS = {
  created: () => [],
  added: () => [],
  changed,
  settings_changed: changed,
  reopened: ({ after }) => [`To reach ${count(after.target_responses, "response")}`],
  bank_revised: revised,
  flagged: ({ before, after }) =>
    after.findings
      .filter(({ flag }) => !before.flags.includes(flag))
      .map(({ flag, evidence }) => `${flagName(flag)}: ${evidence}`),
  unflagged: ({ before, after }) =>
    before.flags.filter((flag) => !after.flags.includes(flag)).map(flagName),
  stopped_early: ({ after }) => after.reasons.map((reason) => reason.evidence),
};

/** Short phrases that say what changed. */
export const eventDetails = (event) => DETAILS[event.kind]?.(event) ?? countsIn(event.after);

export function author({ key_id: id, key_label: label }) {
  if (id === null) return "Calibrant";
  return label ?? (id === "environment" ? "The admin key" : id);
}
