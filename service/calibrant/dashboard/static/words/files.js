// The kinds of file, the fields that their columns can be read as, and the ways to read them.

const ITEM_FIELDS = {
  item_id: "Item id",
  label: "Label",
  content: "Content area",
  key: "Key",
  model: "Model",
  max_score: "Highest score",
  categories: "Number of scores",
  enemies: "Enemies",
};
const THRESHOLDS_OFFERED = 6;
const thresholds = Array.from({ length: THRESHOLDS_OFFERED }, (_, k) => [
  `b${k + 1}`,
  `Threshold ${k + 1}`,
]);

// Each is a field of the API's FileOptions. A `list` is typed with commas.
export const OPTIONS = {
  layout: { label: "Layout" },
  sheet: { label: "Sheet", hint: "Where a workbook has several." },
  encoding: { label: "Encoding", hint: "Such as cp1252 or utf-16.", placeholder: "utf-8" },
  missing: { label: "Codes for no value", hint: "Such as -9, 99", list: true },
  wrong: { label: "Codes scored 0", hint: "Such as that of an omission.", list: true },
  item_ids: { label: "Item ids", hint: "In order, for a file with no header.", list: true },
  key: { label: "Keys", hint: "Each item’s right option, in the file’s order.", list: true },
  cells: { label: "The cells hold", choices: ["scores", "options"] },
  origin: {
    label: "Origin of the scale",
    hint: "Where θ = 0 is on a reporting scale.",
    type: "number",
    step: "any",
  },
  unit: {
    label: "Unit of the scale",
    hint: "Its points in one unit of θ.",
    type: "number",
    step: "any",
  },
  slopes: { label: "Slopes are per", choices: ["theta", "points"] },
  bank_model: { label: "Model where none is named", choices: ["gpcm", "pcm", "grm"] },
  offsets: {
    label: "Offsets",
    hint: "How a threshold follows from location and offset.",
    choices: ["subtract", "add", "none"],
  },
  sfile: { label: "Winsteps SFILE", type: "file" },
};
const COMMON = ["layout", "sheet", "encoding", "missing"];

// `unread` says what becomes of a column that has no field.
export const KINDS = {
  items: {
    hint: "CSV, Excel or JSON with an id for each item, and optionally a label, a content area, a key, a highest score, a set and groups.",
    fields: {
      ...ITEM_FIELDS,
      b_guess: "Expected difficulty",
      set: "Set",
      groups: "Groups",
      requires: "Only after",
    },
    unread: "Not read",
    options: COMMON,
  },
  bank: {
    hint: "CSV, Excel or JSON with an id, a, b and c for each item; or a file from catR, mirt, irtQ, flexMIRT, Winsteps, QTI and others.",
    fields: {
      ...ITEM_FIELDS,
      a: "Slope a",
      b: "Difficulty b",
      c: "Guessing c",
      intercept: "Intercept",
      ...Object.fromEntries(thresholds),
      se_a: "SE a",
      se_b: "SE b",
      scale: "Scaling constant D",
    },
    unread: "Kept as text",
    options: [...COMMON, "origin", "unit", "slopes", "bank_model", "offsets", "sfile"],
  },
  responses: {
    hint: "CSV or Excel, with a row for each response or for each examinee. It needs their operational responses or abilities too.",
    fields: {
      examinee_id: "Examinee id",
      item_id: "Item id",
      score: "Score",
      response: "Option chosen",
      responses: "String of responses",
      seconds: "Seconds",
      counted: "Whether it counts",
      group: "Group",
      ability_theta: "Ability θ",
      ability_se: "SE of the ability",
      ability_method: "Method of the ability",
    },
    unread: "An item, or not read",
    options: [...COMMON, "wrong", "item_ids", "key", "cells"],
  },
};
