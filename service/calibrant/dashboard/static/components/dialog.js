// Modal dialogs. Once a dialog's request is sent it can't be called back, so the dialog stays.

import { html, useLayoutEffect, useRef, useState } from "../lib/html.js";
import { place } from "../lib/links.js";
import { store } from "../lib/store.js";
import { Note } from "./fields.js";
import { Form } from "./form.js";
import { Cautions } from "./parts.js";

const current = store(null);
let opened = 0;

/** Show a `Confirm`, or a component that gives one, in place of any other. */
export const openDialog = (content) => current.set({ content, key: ++opened });

export function DialogHost() {
  const dialog = current.use();
  useLayoutEffect(() => () => current.set(null), []);
  return dialog && html`<div key=${dialog.key}>${dialog.content}</div>`;
}

/** A button that opens `dialog`. */
export const DialogButton = ({ dialog, children, ...attributes }) => html`
  <button type="button" onClick=${() => openDialog(dialog)} ...${attributes}>${children}</button>
`;

/** A function that closes this dialog, and never one that has taken its place. */
function useClose() {
  const own = useRef(current.get());
  return () => current.get() === own.current && current.set(null);
}

function Dialog({ title, locked, wide, children }) {
  const [element, close] = [useRef(), useClose()];
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog.showModal();
    // Closing it before it goes gives the focus back to the button that opened it.
    return () => dialog.close();
  }, []);
  useLayoutEffect(() => (locked ? undefined : place.watch(close)), [locked]);

  // A browser may close a dialog at a second Escape, whatever the page says.
  const onClose = ({ target }) => (locked && target.isConnected ? target.showModal() : close());
  return html`
    <dialog
      ref=${element}
      class=${wide ? "wide" : null}
      aria-label=${title}
      onCancel=${(event) => locked && event.target === element.current && event.preventDefault()}
      onClose=${onClose}
    >
      <h2>${title}</h2>
      ${children}
    </dialog>
  `;
}

/**
 * A form in a dialog, which closes once `submit(values)` succeeds. Its children are its fields.
 *
 * - `confirm` names the button, which is red with `danger`.
 * - `preview(values)` gives what to show of a dry run. The user must see it before confirming, and
 *   again after changing a field. With `atOnce` it is fetched as the dialog opens. A new file, or
 *   another choice of how to read one, fetches it too.
 * - It ends with a field for `values.note`, unless `note` is false.
 */
export function Confirm({ title, confirm, submit, preview, note = true, children, ...rest }) {
  const { danger, wide, words } = rest;
  const [atOnce, setAtOnce] = useState(rest.atOnce);
  const [sending, setSending] = useState(false);
  const [seen, setSeen] = useState(null);
  const [close, edits] = [useClose(), useRef(0)];
  const ready = !preview || seen;

  async function look(values) {
    const before = edits.current;
    const content = await preview(values);
    if (edits.current === before) setSeen({ content });
  }

  async function send(values) {
    setSending(true);
    try {
      await submit(values);
      close();
    } catch (refusal) {
      setSeen(null);
      throw refusal;
    } finally {
      setSending(false);
    }
  }

  function onInput({ target }) {
    if (target.name === "note") return;
    edits.current++;
    setSeen(null);
  }

  // Not after typing, where the button would change under a click that was meant for Preview.
  function onOutlined(event) {
    if (sending || !event.target.matches("[type=file], select")) return;
    onInput(event);
    setAtOnce(edits.current);
  }

  const buttons = html`
    ${sending && html`<small class="sent">Sent. It can’t be cancelled now.</small>`}
    <button type="button" disabled=${sending} onClick=${close}>Cancel</button>
    <button class=${ready && danger ? "primary danger" : "primary"}>
      ${ready ? confirm : "Preview"}
    </button>
  `;
  return html`
    <${Dialog} title=${title} locked=${sending} wide=${wide}>
      <${Form}
        submit=${ready ? send : look}
        onInput=${onInput}
        onOutlined=${preview && onOutlined}
        ...${{ buttons, atOnce, words }}
      >
        ${children} ${seen && html`<${Preview}>${seen.content}<//>`} ${note && html`<${Note} />`}
      <//>
    <//>
  `;
}

function Preview({ children }) {
  const element = useRef();
  useLayoutEffect(() => {
    element.current.scrollIntoView({ block: "nearest" });
  }, []);
  return html`<section ref=${element} class="preview" aria-label="Preview">${children}</section>`;
}

function Warnings({ title, warnings }) {
  const ok = html`<button class="primary">OK</button>`;
  return html`
    <${Dialog} title=${title}>
      <${Form} submit=${useClose()} buttons=${ok}><${Cautions} texts=${warnings} /><//>
    <//>
  `;
}

/** Show any warnings until they are dismissed. */
export function warn(title, warnings) {
  if (warnings.length) openDialog(html`<${Warnings} title=${title} warnings=${warnings} />`);
}
