// Small pieces that several pages use.

import { capital } from "../lib/format.js";
import { html } from "../lib/html.js";

export const STATUSES = ["active", "paused", "retired", "approved", "withdrawn"];

export const Badge = ({ kind, children, ...attributes }) =>
  html`<span class="badge ${kind}" ...${attributes}>${children ?? capital(kind)}</span>`;

export const StatusBadge = ({ item }) =>
  html`<${Badge} kind=${item.queued ? "queued" : item.status} />`;

export const Loading = () => html`<p class="empty loading">Loading…</p>`;

export const Cautions = ({ texts }) => texts.map((text) => html`<p class="caution">${text}</p>`);

/** One figure in a `dl.stats`. Its children are a note under it. */
export const Stat = ({ label, value, children }) => html`
  <div class="stat">
    <dt>${label}</dt>
    <dd class="value">${value}</dd>
    <dd class="note">${children}</dd>
  </div>
`;

export const Meter = ({ value, max, label }) =>
  html`<progress max=${max || 1} value=${value} aria-label=${label} />`;

/** `trail` holds a text and a link for each page above this one. */
export const Heading = ({ trail = [], title, children }) => html`
  <header class="heading">
    ${
      trail.length > 0 &&
      html`<nav class="trail" aria-label="Breadcrumb">
        ${trail.map(([text, href]) => html`<a href=${href}>${text}</a>`)}
      </nav>`
    }
    <h1 tabindex="-1">${title}</h1>
    ${children}
  </header>
`;

/** `buttons` stand beside the title. */
export const Card = ({ title, note, buttons, children }) => html`
  <section class="card" aria-label=${title}>
    <div class="row">
      <h2>${title}</h2>
      ${buttons && html`<div class="buttons">${buttons}</div>`}
    </div>
    ${note && html`<p class="muted">${note}</p>`} ${children}
  </section>
`;

/** Each of `rows` is a list of cells, the first of which names it. */
export const PlainTable = ({ header, rows }) => html`
  <div class="scroll">
    <table class="plain">
      <thead>
        <tr>
          ${header.map((text) => html`<th scope="col">${text}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ([first, ...rest]) => html`
            <tr>
              <th scope="row">${first}</th>
              ${rest.map((cell) => html`<td>${cell}</td>`)}
            </tr>
          `,
        )}
      </tbody>
    </table>
  </div>
`;
