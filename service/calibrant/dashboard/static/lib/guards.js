// What keeps the pointer and the keyboard safe on a page that changes under them.

const CONTROLS = "a, button, label, summary";

/**
 * The second click of a double click does nothing if the first put another control under it. Nor
 * does an Enter that is held down press whatever comes next.
 */
export function guardDoubleClicks() {
  let first;
  function onClick(event) {
    const control = event.target.closest(CONTROLS);
    const clicked = { control, text: control?.textContent };
    if (event.detail === 1) first = clicked;
    if (event.detail < 2 || (control === first?.control && clicked.text === first?.text)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", (event) => {
    const presses = event.key === "Enter" && !event.target.matches("textarea");
    if (presses && event.repeat) event.preventDefault();
  });
}

/** When the focused control goes, the keyboard carries on from the nearest element around it. */
export function guardFocus() {
  let [inPage, inDialog] = [[], []];
  addEventListener("focusin", (event) => {
    const around = event.composedPath().filter((each) => each.matches?.("main, main *, dialog *"));
    if (event.target.closest("dialog")) inDialog = around;
    else [inPage, inDialog] = [around, []];
  });
  new MutationObserver(() => {
    const trail = [...inDialog, ...inPage];
    if (document.activeElement !== document.body || trail[0]?.isConnected) return;
    const nearest = trail.find((element) => element.isConnected);
    if (nearest?.tabIndex < 0) nearest.tabIndex = -1;
    nearest?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
