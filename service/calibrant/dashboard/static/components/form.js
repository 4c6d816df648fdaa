// A form that waits for the service, and shows a refusal beside what was typed.

import { inOwnWords, valuesOf } from "../lib/form-values.js";
import { html, useLayoutEffect, useRef, useState } from "../lib/html.js";

/**
 * `submit` gets the form's values. Whatever it throws is shown above the `buttons`.
 * `words` labels any API names that have no field here. It submits itself whenever
 * `atOnce` takes a new value that is true.
 */
export function Form({ submit, buttons, words, atOnce, children, ...attributes }) {
  const [form, alert, submittedFor] = [useRef(), useRef(), useRef()];
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState();

  async function onSubmit(event) {
    event.preventDefault();
    if (busy) return;
    const element = form.current;
    setBusy(true);
    setError(null);
    try {
      await submit(await valuesOf(element));
    } catch (refusal) {
      setError(inOwnWords(refusal, element, words));
    } finally {
      setBusy(false);
    }
  }

  useLayoutEffect(() => {
    if (busy || !atOnce || atOnce === submittedFor.current) return;
    submittedFor.current = atOnce;
    form.current.requestSubmit();
  }, [atOnce, busy]);
  useLayoutEffect(() => {
    if (error) alert.current.scrollIntoView({ block: "nearest" });
    if (error?.control) return pointOut(error.control);
  }, [error]);

  // The browser's own check says nothing of a field that is folded away, so `valuesOf` checks.
  return html`
    <form ref=${form} novalidate aria-busy=${busy} onSubmit=${onSubmit} ...${attributes}>
      ${children}
      <p ref=${alert} class="error" role="alert">${error?.message}</p>
      <div class="buttons">${buttons}</div>
    </form>
  `;
}

/** Returns a function that takes the mark off again. */
function pointOut(control) {
  control.closest("details")?.setAttribute("open", "");
  control.ariaInvalid = "true";
  control.focus();
  return () => (control.ariaInvalid = null);
}
