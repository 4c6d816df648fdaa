// A chart's frame: its size, scales, legend, and the values shown under the pointer.

import { html, useLayoutEffect, useRef, useState } from "../lib/html.js";
import { XAxis, YAxis } from "./axes.js";
import { useD3 } from "./library.js";

const HEIGHTS = { short: 130, medium: 220, tall: 300 };
const TITLE_ROOM = 20;

/**
 * `label` says what it shows, for those who can't see it.
 *
 * - `x` and `y` are axes: `{domain, title, format, ticks}`. With `time`, x holds milliseconds.
 *   With `nice`, y's domain is widened to round numbers.
 * - `marks` come from marks.js, and are drawn in order. One with a `name` is in the legend.
 * - `tips` are `{x, lines}`. The one nearest the pointer is shown.
 */
export function Chart({ size = "tall", label, marks, ...rest }) {
  const [box, d3] = [useRef(), useD3()];
  const width = useWidth(box);
  const [drawn, height] = [marks.flat().filter(Boolean), HEIGHTS[size]];
  return html`
    <div class="chart" role="img" aria-label=${label}>
      <${Legend} marks=${drawn.filter((mark) => mark.name)} />
      <div class="canvas" ref=${box} style=${{ height: `${height}px` }}>
        ${d3 && width > 0 && html`<${Plot} marks=${drawn} ...${{ d3, width, height, ...rest }} />`}
      </div>
    </div>
  `;
}

function useWidth(element) {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return width;
}

const Legend = ({ marks }) =>
  marks.length > 0 &&
  html`<ul class="legend">
    ${marks.map(
      ({ name, look, sample }) =>
        html`<li>
          <svg class=${look} width="22" height="12">${sample}</svg>
          ${name}
        </li>`,
    )}
  </ul>`;

function Plot({ d3, width, height, x: across, y: up, marks, tips = [] }) {
  const [pointer, setPointer] = useState(null);
  const [left, right] = [42 + (up.title ? TITLE_ROOM : 0), width - 8];
  const [top, bottom] = [8, height - 24 - (across.title ? TITLE_ROOM : 0)];
  const x = (across.time ? d3.scaleTime : d3.scaleLinear)(across.domain, [left, right]);
  const y = d3.scaleLinear(up.domain, [bottom, top]).clamp(true);
  if (up.nice) y.nice(4);

  const tip = pointer !== null && tips[d3.minIndex(tips, (each) => Math.abs(x(each.x) - pointer))];
  const follow = (event) =>
    setPointer(event.clientX - event.currentTarget.getBoundingClientRect().left);
  // A finger leaves as soon as it lifts, and its tip should stay to be read.
  const leave = (event) => event.pointerType === "touch" || setPointer(null);
  return html`
    <svg
      ...${{ width, height }}
      onPointerDown=${follow}
      onPointerMove=${follow}
      onPointerLeave=${leave}
    >
      <${YAxis} ...${{ x, y, ...up }} />
      <${XAxis} ...${{ x, y, ...across }} />
      ${tip && html`<line class="pointer" x1=${x(tip.x)} x2=${x(tip.x)} y1=${top} y2=${bottom} />`}
      ${marks.map(({ look, draw }) => html`<g class=${look}>${draw({ d3, x, y })}</g>`)}
    </svg>
    ${tip && html`<${Tip} lines=${tip.lines} at=${x(tip.x)} width=${width} />`}
  `;
}

/** It stands on whichever side of its point has more room. */
function Tip({ lines, at, width }) {
  const side = at < width / 2 ? { left: `${at + 10}px` } : { right: `${width - at + 10}px` };
  return html`<div class="tip" style=${side}>${lines.map((line) => html`<p>${line}</p>`)}</div>`;
}
