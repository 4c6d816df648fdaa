// The columns of the pretest items' table, and of the bank's.

import { h } from "./dom.js";
import { flagBadge } from "./flags.js";
import { decimal, whole } from "./format.js";
import { links } from "./links.js";
import { meter, statusBadge } from "./parts.js";

const HINTS = {
  a: "Slope",
  b: "Difficulty, or the mean of the thresholds",
  c: "Guessing",
  se_a: "Standard error of a",
  se_b: "Standard error of b",
};

const number = (name) => ({
  sort: name,
  title: name.replace("se_", "SE "),
  hint: HINTS[name],
  kind: name.startsWith("se_") ? "number.minor" : "number",
  cell: (row) => decimal(row[name]),
});

const item = (name) => ({
  sort: "id",
  title: "Item",
  kind: "name",
  cell: (row) => [name(row), h("small", [row.label, row.content].filter(Boolean).join(" · "))],
});

const flags = (cell) => ({ sort: "flags", title: "Flags", kind: "flags", cell });

export function pretestColumns({ id, model }) {
  const estimated = {
    "1pl": ["b", "se_b"],
    "2pl": ["a", "se_a", "b", "se_b"],
    "3pl": ["a", "se_a", "b", "se_b", "c"],
  };
  return [
    item((row) => h("a", { href: links.item(id, row.id) }, row.id)),
    { sort: "status", title: "Status", kind: "status", cell: statusBadge },
    flags((row) => row.findings.map(flagBadge)),
    {
      sort: "responses",
      title: "Responses",
      kind: "number.count",
      cell: (row) => [
        whole(row.responses),
        meter(row.responses, row.target_responses, "Of its target"),
      ],
    },
    ...estimated[model].map(number),
  ];
}

export const bankColumns = () => [
  item((row) => h("strong", row.id)),
  flags((row) => row.findings.map((finding) => [flagBadge(finding), h("small", finding.evidence)])),
  {
    sort: "responses",
    title: "Responses",
    hint: "Checked for drift",
    kind: "number.count",
    cell: (row) => whole(row.responses),
  },
  ...["a", "b", "c"].map(number),
];
