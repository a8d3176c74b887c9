// @ts-check
// A button shows that it has been pressed, and its form is not sent again meanwhile.
const PATIENCE_MS = 6000; // a download, or a request that is stopped, leaves the page where it is

/** @type {{control: Element | null, area?: DOMRect} | undefined} */
let last;

/** @param {Element} pressed @param {boolean} isPressed */
function show(pressed, isPressed) {
  pressed.toggleAttribute("data-pressed", isPressed);
}

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
  const pressed = submitter ?? form;
  if (pressed.matches("[data-pressed]")) return event.preventDefault();
  show(pressed, true);
  setTimeout(() => show(pressed, false), PATIENCE_MS);
});
addEventListener("pageshow", ({ persisted }) => persisted && document.querySelectorAll("[data-pressed]").forEach((pressed) => show(pressed, false)));
document.addEventListener("htmx:confirm", (event) => {
  if (event.target instanceof Element && event.target.matches("button.htmx-request")) event.preventDefault();
});

// The second half of a double click is not meant for the sheet or the page that its first half opened.
addEventListener("click", (event) => {
  if (!event.detail || !(event.target instanceof Element)) return;
  const control = event.target.closest(".board") ?? event.target.closest("a, button, label, summary");
  const { clientX: x, clientY: y } = event;
  const area = last?.area;
  const isCovered = last?.control !== control && area && area.left <= x && x <= area.right && area.top <= y && y <= area.bottom;
  if (event.detail > 1 && (!last || isCovered)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    last = { control, area: control?.getBoundingClientRect() };
  }
}, true);
