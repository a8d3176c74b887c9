// @ts-check
// The Enter that confirms an input method's word must not send the form. Safari has already
// ended the composition by then, and tells it apart only by this key code.
const COMPOSING = 229;

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !(event.isComposing || event.keyCode === COMPOSING)) return;
    event.stopImmediatePropagation();
    if (!event.isComposing) event.preventDefault();
  },
  { capture: true },
);
