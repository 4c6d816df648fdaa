// A chart's axes. Each gets both scales, and its own `title`, `format` and `ticks`.

import { html } from "../lib/html.js";

const PIXELS_A_TICK = { x: 70, time: 110, y: 50 };

function ticksOf(scale, pixelsEach, { ticks, format }) {
  const [from, to] = scale.range();
  const count = Math.ceil(Math.abs(to - from) / pixelsEach);
  const text = format ?? scale.tickFormat(count);
  return (ticks ?? scale.ticks(count))
    .map((value) => [scale(value), text(value)])
    .filter(([, label]) => label);
}

/** A `format` for an axis of counts, on which a fraction gets no tick. */
export const counts = (value) => Number.isInteger(value) && value.toLocaleString("en");

export function XAxis({ x, y, title, ...axis }) {
  const [[left, right], [bottom]] = [x.range(), y.range()];
  const anchor = (at) => (right - at < 20 ? "end" : "middle");
  // A time is too wide to move in from the edge: it would run into the one before.
  const ticks = axis.time
    ? ticksOf(x, PIXELS_A_TICK.time, axis).filter(([at]) => anchor(at) === "middle")
    : ticksOf(x, PIXELS_A_TICK.x, axis);
  return html`
    <line class="axis" x1=${left} x2=${right} y1=${bottom} y2=${bottom} />
    ${ticks.map(
      ([at, text]) => html`<text x=${at} y=${bottom + 18} text-anchor=${anchor(at)}>${text}</text>`,
    )}
    <text class="title" x=${(left + right) / 2} y=${bottom + 40}>${title}</text>
  `;
}

export function YAxis({ x, y, title, ...axis }) {
  const [[left, right], [bottom, top]] = [x.range(), y.range()];
  return html`
    ${ticksOf(y, PIXELS_A_TICK.y, axis).map(
      ([at, text]) => html`
        <line class="grid" x1=${left} x2=${right} y1=${at} y2=${at} />
        <text x=${left - 8} y=${at + 4} text-anchor="end">${text}</text>
      `,
    )}
    <text class="title" transform="translate(11 ${(top + bottom) / 2}) rotate(-90)">${title}</text>
  `;
}
