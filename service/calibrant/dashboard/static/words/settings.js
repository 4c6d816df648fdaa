// What each setting and criterion is called, with a hint. The API's schema has their limits.

export const SETTINGS = {
  target_responses: ["Responses per item", "An item retires when it has this many."],
  items_per_examinee: ["New items per examinee"],
  target_se: [
    "Target standard error",
    "Retire an item early once a and every threshold are this precise.",
  ],
  min_responses: ["Fewest responses", "Before the target standard error may retire an item."],
  max_items_in_field: ["Items in the field at once", "The others wait their turn."],
  max_exposure: ["Highest exposure", "The share of examinees, up to 1, who may get any one item."],
  content_limits: [
    "Limits by content area",
    "The most new items that one examinee gets from each.",
  ],
  assignment_seconds: ["Seconds to answer", "How long an unanswered item holds its place."],
  selector: ["Selector", "How new items are chosen for an examinee."],
  random_examinees: ["Examinees in the random phase", "They get their items at random."],
  update_every: ["Responses between estimates", "An item is estimated again after this many."],
  trust_common_slope: [
    "Trust the common slope",
    "Aim 1PL and PCM items as if their slopes were truly alike.",
  ],
  quality_checks: ["Quality checks", "Flag doubtful new items and drifting operational ones."],
  pause_miskeyed: ["Pause an item whose key looks wrong"],
  dif_reference: ["Reference levels for DIF", "For a factor that is left out, the largest level."],
  scale: [
    "Scaling constant D",
    "The D of your bank’s parameters: usually 1 or 1.702. A wrong one rescales every slope.",
  ],
  model: ["Model", "For new items scored 0 or 1. The bank may mix models."],
  polytomous_model: ["Polytomous model", "For new items with more scores."],
  common_slope: ["Common slope", "The a of 1PL and PCM items. Left empty, the bank’s."],
  fixed_c: ["Fixed guessing c", "Under the 3PL, hold c here and don’t estimate it."],
  estimator: ["Estimator"],
  flat_prior: ["Allow for flat and reversed items", "Otherwise every slope is positive."],
  population: ["Starting population"],
  "population.kind": [
    "Population’s shape",
    "Empirical learns the shape, normal only the mean and SD.",
  ],
  "population.mean": ["Population’s mean"],
  "population.sd": ["Population’s SD"],
  "population.by_group": ["A population for each group"],
  ability_prior: ["Prior of the platform’s abilities"],
  "ability_prior.mean": [
    "Mean of the platform’s prior",
    "Inside the EAP and MAP estimates that it sends.",
  ],
  "ability_prior.sd": ["SD of the platform’s prior"],
  ability_se: ["Standard error of abilities", "For estimates that come without one."],
  min_response_seconds: [
    "Fewest seconds for an answer",
    "A quicker one is a rapid guess, and doesn’t count.",
  ],
  seed: ["Seed", "Fixes every random choice. Left empty, one is drawn."],
  closed: ["Closed"],
  criteria: ["Criteria"],
  "criteria.min_a": ["Lowest slope a"],
  "criteria.max_a": ["Highest slope a"],
  "criteria.min_b": ["Lowest difficulty b"],
  "criteria.max_b": ["Highest difficulty b"],
  "criteria.min_p_value": ["Lowest p-value"],
  "criteria.max_p_value": ["Highest p-value"],
  "criteria.min_infit": ["Lowest infit"],
  "criteria.max_infit": ["Highest infit"],
  "criteria.min_outfit": ["Lowest outfit"],
  "criteria.max_outfit": ["Highest outfit"],
  "criteria.min_point_biserial": ["Lowest point-biserial"],
  "criteria.max_c": ["Highest guessing c"],
  "criteria.max_se": ["Largest standard error", "Of a and of every threshold."],
  "criteria.min_responses": ["Fewest responses to pass"],
  "criteria.max_dif_class": ["Worst DIF class"],
  "criteria.reject_flags": [
    "Flags that fail an item",
    "A wrong key, a bound and a failed fit always do.",
  ],
  "criteria.stop_early": ["Stop early", "Retire an item as soon as it clearly can’t pass."],
};

export const SETTING_LABELS = Object.fromEntries(
  Object.entries(SETTINGS).map(([name, [label]]) => [name, label]),
);

export const CRITERIA = Object.keys(SETTINGS).filter((name) => name.startsWith("criteria."));

/** The settings that can change, under the headings that they are shown by. */
export const CHANGEABLE = {
  "How much to collect": ["target_responses", "items_per_examinee", "target_se", "min_responses"],
  "Giving out items": [
    "max_items_in_field",
    "max_exposure",
    "assignment_seconds",
    "update_every",
    "selector",
    "random_examinees",
    "content_limits",
    "trust_common_slope",
  ],
  Checks: ["quality_checks", "pause_miskeyed", "dif_reference"],
};

/** Those that are chosen at creation, for good. */
export const FIXED = [
  "scale",
  "model",
  "polytomous_model",
  "common_slope",
  "fixed_c",
  "estimator",
  "flat_prior",
  "population.kind",
  "population.by_group",
  "population.mean",
  "population.sd",
  "ability_prior.mean",
  "ability_prior.sd",
  "ability_se",
  "seed",
  "min_response_seconds",
];
