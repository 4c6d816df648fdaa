// The search box and the menus above a table of items.

import { options } from "../../../components/fields.js";
import { flagName } from "../../../components/flags.js";
import { STATUSES } from "../../../components/parts.js";
import { capital, whole } from "../../../lib/format.js";
import { html, useLayoutEffect, useRef } from "../../../lib/html.js";

const TYPING_MS = 150;
const LONGEST_SEARCH = 256;
const VERDICTS = ["pass", "fail", "undecided"];

const titled = (names) => names.map((name) => [name, capital(name)]);
const asTheyAre = (names) => names.map((name) => [name, name]);

function flagChoices(counts, pretest) {
  const each = Object.keys(counts)
    .sort()
    .map((name) => [name, `${flagName(name)} (${whole(counts[name])})`]);
  const open = pretest ? [["open", "Flagged, undecided"]] : [];
  return [["any", "Flagged"], ["none", "Not flagged"], ...open, ...each];
}

export function Filters({ view, table, change }) {
  const pretest = view.tab !== "bank";
  // A menu with nothing to choose is left out, unless its filter is on.
  const menu = (name, label, any, choices, text = (value) => value) => {
    const value = view[name];
    const isListed = !value || choices.some(([each]) => each === value);
    const all = [["", any], ...choices, ...(isListed ? [] : [[value, text(value)]])];
    const choose = (chosen) =>
      change({ [name]: chosen, offset: name === "columns" && view.offset });
    return (
      all.length > 1 && html`<${Menu} key=${name} choices=${all} ...${{ label, value, choose }} />`
    );
  };
  return html`
    <div class="filters" role="search">
      <${Search} value=${view.search} search=${(search) => change({ search })} />
      ${pretest && menu("status", "Status", "Any status", titled(STATUSES))}
      ${menu("flag", "Flag", "Flagged or not", flagChoices(table.flags, pretest), flagName)}
      ${
        pretest && [
          menu("verdict", "Verdict", "Any verdict", table.has_criteria ? titled(VERDICTS) : []),
          menu("set", "Set", "Any set", asTheyAre(table.sets)),
          menu("group", "Group", "Any group", asTheyAre(table.groups)),
          menu("starved", "Reach", "Any reach", [], () => "No examinee can get"),
          menu("columns", "Columns", "Estimates", [["statistics", "Statistics"]]),
        ]
      }
    </div>
  `;
}

function Menu({ label, choices, value = "", choose }) {
  const [element, last] = [useRef(), useRef()];
  // A menu in use keeps its choices, or it would close.
  const inUse = element.current === document.activeElement && last.current?.value === value;
  if (!inUse) last.current = { value, choices };
  return html`
    <select ref=${element} aria-label=${label} onChange=${({ target }) => choose(target.value)}>
      ${options(last.current.choices, value)}
    </select>
  `;
}

function Search({ value = "", search }) {
  const [element, timer, latest] = [useRef(), useRef(), useRef()];
  latest.current = search;
  useLayoutEffect(() => {
    if (!timer.current) element.current.value = value;
  }, [value]);
  useLayoutEffect(() => () => clearTimeout(timer.current), []);

  function onInput({ target }) {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      timer.current = null;
      latest.current(target.value);
    }, TYPING_MS);
  }
  return html`<input
    ref=${element}
    type="search"
    maxlength=${LONGEST_SEARCH}
    placeholder="Search items"
    aria-label="Search"
    onInput=${onInput}
  />`;
}
