// The columns of the pretest items' table, and of the bank's. One that would be empty is left out.

import { FlagBadge } from "../../../components/flags.js";
import { Badge, Meter, StatusBadge } from "../../../components/parts.js";
import { decimal, valueText, whole } from "../../../lib/format.js";
import { html } from "../../../lib/html.js";
import { links } from "../../../lib/links.js";

const number = (sort, title, hint, value = (row) => row[sort]) => ({
  sort,
  title,
  hint,
  kind: sort.startsWith("se_") ? "number minor" : "number",
  cell: (row) => decimal(value(row)),
});
const statistic = (name, title, hint) => number(name, title, hint, (row) => row.statistics?.[name]);

const A = number("a", "a", "Slope");
const B = number("b", "b", "Difficulty, or the mean of the thresholds");
const C = number("c", "c", "Guessing");
const SE_A = number("se_a", "SE a", "Standard error of a");
const SE_B = number("se_b", "SE b", "Standard error of b");
const SHIFT = number("shift", "Shift", "How far b seems to have moved", (row) => row.drift?.shift);
const STATISTICS = [
  statistic(
    "adjusted_p_value",
    "p",
    "The share of the points that the whole population would earn",
  ),
  statistic(
    "adjusted_point_biserial",
    "r",
    "The point-biserial that the whole population would show",
  ),
  statistic("infit", "Infit", "Weighted mean square"),
  statistic("outfit", "Outfit", "Unweighted mean square"),
];
const DIF = {
  sort: "dif_class",
  title: "DIF",
  hint: "The worst ETS class",
  kind: "number",
  cell: (row) => valueText(row.dif_class),
};
const KEY = {
  title: "Key",
  hint: "The key in force, and any that the responses point to",
  kind: "key",
  cell: ({ key, suggested_key: suggested }) => [
    valueText(key),
    suggested && html`<span class="suggested">${` → ${valueText(suggested)}?`}</span>`,
  ],
};
const STATUS = {
  sort: "status",
  title: "Status",
  kind: "status",
  cell: (row) => html`<${StatusBadge} item=${row} />`,
};
const VERDICT = {
  sort: "verdict",
  title: "Verdict",
  kind: "verdict",
  cell: ({ verdict, reasons }) =>
    html`<${Badge} kind=${verdict} title=${reasons.map((each) => each.evidence).join("\n")} />`,
};

/** A line on what the item is, and one on how it is given. */
function about({ label, content, max_score: highest, set, groups }) {
  const lines = [
    [label, content],
    [
      highest > 1 && `0–${highest} points`,
      groups.length > 0 && `For ${groups.join(", ")}`,
      set && `Set: ${set}`,
    ],
  ];
  return lines
    .map((parts) => parts.filter(Boolean).join(" · "))
    .map((text) => text && html`<small title=${text}>${text}</small>`);
}

const item = (calibration, view) => ({
  sort: "id",
  title: "Item",
  kind: "name",
  cell: (row) => [html`<a href=${links.item(calibration, row.id, view)}>${row.id}</a>`, about(row)],
});

const flags = (kind, cell) => ({ sort: "flags", title: "Flags", kind, cell });
const responses = (hint, cell) => ({
  sort: "responses",
  title: "Responses",
  hint,
  kind: "number count",
  cell,
});

const pretestFlags = (row) => [
  row.findings.map((finding) => html`<${FlagBadge} ...${finding} />`),
  row.stopped_early && html`<${Badge} kind="stopped">Stopped early<//>`,
  row.starved && html`<${Badge} kind="starved">No examinee can get it<//>`,
];

export function pretestColumns({ id, model }, { rows, view, has_criteria: hasCriteria }) {
  const some = (name) => rows.some((row) => row[name]);
  const estimates = [
    (model !== "1pl" || some("se_a")) && [A, SE_A],
    [B, SE_B],
    (model === "3pl" || some("c")) && C,
  ];
  return [
    item(id, view),
    STATUS,
    hasCriteria && VERDICT,
    flags("flags", pretestFlags),
    (some("key") || some("suggested_key")) && KEY,
    responses("Those that count", (row) => [
      whole(row.responses),
      html`<${Meter} value=${row.responses} max=${row.target_responses} label="Of its target" />`,
    ]),
    view.columns === "statistics" ? [STATISTICS, some("dif_class") && DIF] : estimates,
  ]
    .flat(2)
    .filter(Boolean);
}

export const bankColumns = ({ id }, { rows, view }) =>
  [
    item(id, view),
    flags("flags evidence", (row) =>
      row.findings.map(
        (finding) => html`<${FlagBadge} ...${finding} /><small>${finding.evidence}</small>`,
      ),
    ),
    responses("Checked for drift", (row) => whole(row.responses)),
    A,
    B,
    rows.some((row) => row.c) && C,
    rows.some((row) => row.drift) && SHIFT,
  ].filter(Boolean);
