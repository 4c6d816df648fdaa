// Keeping a table's rows where they are while the user points at them.

export function isInUse(element) {
  const body = element?.querySelector("tbody");
  if (!body) return false;
  const pointed = matchMedia("(hover: hover)").matches && body.matches(":hover");
  const marked = !getSelection().isCollapsed && body.contains(getSelection().anchorNode);
  return pointed || marked || body.matches(":focus-within");
}

/** New values in the old order, so that no row slides from under a pointer or the keyboard. */
export function inPlace(table, before) {
  const ids = ({ rows }) => rows.map((row) => row.id).join("/");
  if (ids(before) === ids(table)) return table;
  const fresh = new Map(table.rows.map((row) => [row.id, row]));
  const rows = before.rows.map((row) => fresh.get(row.id) ?? { ...row, gone: true });
  return { ...table, rows, matching: before.matching, moved: true };
}
