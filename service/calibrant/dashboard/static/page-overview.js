// Every calibration: the running ones in full, the complete ones in a list.

import { every, isDots, path } from "./api.js";
import { h, patch } from "./dom.js";
import { count } from "./format.js";
import { links } from "./links.js";
import { live } from "./live.js";
import { card, heading, loading } from "./parts.js";
import { loadProgress, methods, phaseBadge, statusLinks, summary } from "./summary.js";

export function overviewPage(_, signal) {
  const list = h("div.stack", loading());
  live(signal, load, (entries) => patch(list, entries.length ? cards(entries) : welcome()));
  const create = h("a.button.primary", { href: links.create }, "New calibration");
  return h("div", heading([], "Calibrations", h("div.buttons", create)), list);
}

async function load() {
  const states = await every(path("calibrations"), "calibrations");
  const entries = [];
  for (const state of states.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at))) {
    // Asking after a complete calibration would bring it back into the service's memory.
    const open = (state.phase !== "complete" || !state.arrivals) && !isDots(state.id);
    entries.push({ state, progress: open && (await loadProgress(state.id)) });
  }
  return entries;
}

const name = (state) => h("a", { href: links.calibration(state.id) }, state.id);

function cards(entries) {
  const closed = entries
    .filter(({ progress }) => !progress)
    .map(({ state }) =>
      h(
        "li",
        { key: state.id },
        h("h3", name(state)),
        h("span.muted", `${state.model.toUpperCase()} · ${count(state.examinees, "examinee")}`),
        statusLinks(state),
      ),
    );
  return [
    entries.map(
      ({ state, progress }) =>
        progress &&
        h(
          "article.card",
          { key: state.id },
          h(
            "header.row",
            h("h2", name(state)),
            phaseBadge(state),
            h("span.muted.end", methods(state)),
          ),
          summary(state, progress),
        ),
    ),
    closed.length > 0 && card("Complete", null, h("ul.list", closed)),
  ];
}

const welcome = () =>
  h(
    "section.card.empty",
    h("h2", "No calibrations yet"),
    h("p", "Start one with your operational bank and a list of new items."),
  );
