// Forms and dialogs that wait for the service, and show its refusal beside what was typed.

import { h } from "./dom.js";

/** `submit` gets the form's data. Whatever it throws is shown above the buttons. */
export function form(content, buttons, submit) {
  const error = h("p.error", { role: "alert" });
  const element = h("form", { onsubmit }, content, error, h("div.buttons", buttons));

  async function onsubmit(event) {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    error.textContent = "";
    try {
      await submit(new FormData(element));
    } catch (refusal) {
      error.textContent = refusal.message;
      error.scrollIntoView({ block: "nearest" });
    } finally {
      element.ariaBusy = null;
    }
  }
  return element;
}

function modal(title, content) {
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("h2", title),
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A modal form, which closes once `submit` succeeds. */
export function ask(title, content, confirm, submit) {
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const dialog = modal(
    title,
    form(content, [cancel, h("button.primary", confirm)], async (data) => {
      await submit(data);
      dialog.close();
    }),
  );
}

/** Warnings that stay until they are dismissed, which settles the promise. */
export function tell(title, warnings) {
  const content = warnings.map((warning) => h("p.caution", warning));
  const dialog = modal(
    title,
    form(content, h("button.primary", "OK"), () => dialog.close()),
  );
  return new Promise((closed) => dialog.addEventListener("close", closed));
}
