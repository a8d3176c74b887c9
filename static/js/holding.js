// @ts-check
// A button that is held down repeats, as a key does.
const DELAY_MS = 400;
const REPEAT_MS = 110;

/** @param {HTMLElement} button */
export function repeatWhileHeld(button) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let hasRepeated = false;

  function repeat() {
    hasRepeated = true;
    button.click();
    timer = setTimeout(repeat, REPEAT_MS);
  }

  button.addEventListener("pointerdown", (event) => {
    clearTimeout(timer);
    hasRepeated = false;
    if (event.button === 0) timer = setTimeout(repeat, DELAY_MS);
  });
  for (const end of ["pointerup", "pointerleave", "pointercancel"]) button.addEventListener(end, () => clearTimeout(timer));
  addEventListener("blur", () => clearTimeout(timer));
  // Letting go is not one more step, and a long touch opens no menu.
  button.addEventListener("click", (event) => hasRepeated && event.detail && event.stopImmediatePropagation(), true);
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
