// An element that draws with Plotly, which is fetched only when a first chart is shown.
// Plotly reads markup in labels, so no text of a user's may go into a figure.

import { html } from "../lib/html.js";

const DARK = matchMedia("(prefers-color-scheme: dark)");
let library;

function colours() {
  const style = getComputedStyle(document.documentElement);
  const names = ["accent", "band", "grey", "line", "muted", "surface", "text"];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
}

function themed({ xaxis, yaxis, ...layout }, c) {
  const font = { family: getComputedStyle(document.body).fontFamily, size: 12, color: c.muted };
  // Fixed ranges leave dragging and the wheel to the page.
  const axis = { fixedrange: true, automargin: true, zeroline: false, gridcolor: c.line };
  return {
    font,
    paper_bgcolor: c.surface,
    plot_bgcolor: c.surface,
    margin: { l: 8, r: 8, t: 8, b: 8 },
    dragmode: false,
    showlegend: false,
    legend: {
      orientation: "h",
      x: 0,
      y: 1,
      yanchor: "bottom",
      itemclick: false,
      itemdoubleclick: false,
    },
    hoverlabel: { bgcolor: c.surface, bordercolor: c.grey, font: { ...font, color: c.text } },
    xaxis: {
      ...axis,
      showgrid: false,
      showline: true,
      linecolor: c.grey,
      ticklabelstandoff: 4,
      ...xaxis,
    },
    yaxis: { ...axis, ticklabelstandoff: 6, ...yaxis },
    ...layout,
  };
}

class Plot extends HTMLElement {
  #figure;
  #drawn;
  #canvas = document.createElement("div");
  #resizing = new ResizeObserver(() => this.#draw());
  #redraw = () => this.#draw();

  get figure() {
    return this.#figure;
  }

  set figure(figure) {
    this.#figure = figure;
    if (this.isConnected) this.#draw();
  }

  connectedCallback() {
    this.append(this.#canvas);
    this.#resizing.observe(this);
    DARK.addEventListener("change", this.#redraw);
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
    DARK.removeEventListener("change", this.#redraw);
    window.Plotly?.purge(this.#canvas);
    this.#drawn = null;
  }

  async #draw() {
    await (library ??= import("../plotly.min.js"));
    if (!this.clientWidth) return;
    const c = colours();
    const { data, layout } = this.#figure(c);
    const sized = { ...themed(layout, c), width: this.clientWidth, height: this.clientHeight };
    const drawing = JSON.stringify([data, sized]);
    if (drawing === this.#drawn) return;
    this.#drawn = drawing;
    window.Plotly.react(this.#canvas, data, sized, { displayModeBar: false });
  }
}
customElements.define("live-plot", Plot);

/** `figure` takes the theme's colours and gives Plotly's `{data, layout}`. */
export const plot = (size, label, figure) =>
  html`<live-plot class=${size} role="img" aria-label=${label} figure=${figure} />`;

/** A time as Plotly wants it, which knows no time zones. */
export const localTime = (time) => new Date(time).toLocaleString("sv");
