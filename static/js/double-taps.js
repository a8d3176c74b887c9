// @ts-check
// A double tap on a button acts once, whatever the first tap has put under the finger.
// Not a module, so that it also guards the page that the first tap opened.
{
  const DOUBLE_TAP_MS = 500;
  const SUBMITTING_MS = 6000;
  const REACH_PX = 48;
  const SLIP_PX = 4;
  const UNGUARDED = ".board *, .stepper *, [data-repeats], [popovertarget]";

  // An unseen patch over the pressed spot takes the second tap.
  const shield = Object.assign(document.createElement("div"), { className: "shield" });
  shield.addEventListener("mousedown", (event) => event.preventDefault());
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let scrolledTo = 0;
  let wasClicked = false;

  // Outside an open dialog nothing can be hit, not even the shield.
  const raise = () => (document.querySelector("dialog[open]") ?? document.documentElement).append(shield);

  /** @param {{left: number, top: number, right: number, bottom: number, at: number}} press */
  const cover = ({ left, top, right, bottom, at }) => {
    const remaining = at + DOUBLE_TAP_MS - Date.now();
    if (!(remaining > 0 && remaining <= DOUBLE_TAP_MS)) return;
    shield.style.inset = `${top}px auto auto ${left}px`;
    shield.style.width = `${right - left}px`;
    shield.style.height = `${bottom - top}px`;
    scrolledTo = scrollY;
    raise();
    setTimeout(raise); // by then the press may have opened or closed a dialog
    clearTimeout(timer);
    timer = setTimeout(() => shield.remove(), remaining);
  };

  const notePress = (/** @type {Element} */ button, /** @type {MouseEvent} */ { clientX: x, clientY: y }) => {
    const area = button.getBoundingClientRect();
    const [left, top] = [Math.max(area.left, x - REACH_PX), Math.max(area.top, y - REACH_PX)];
    const [right, bottom] = [Math.min(area.right, x + REACH_PX), Math.min(area.bottom, y + REACH_PX)];
    const press = { left, top, right, bottom, at: Date.now() };
    shield.classList.remove("inherited");
    cover(press);
    try {
      sessionStorage.setItem("last-press", JSON.stringify(press));
    } catch {
      // With storage blocked, only this page's own presses are known.
    }
  };

  try {
    shield.classList.add("inherited"); // base.css keeps it off a page with a board
    cover(JSON.parse(sessionStorage.getItem("last-press") ?? "{}"));
  } catch {
    // As above.
  }

  addEventListener("click", (event) => {
    if (!event.isTrusted || !event.detail || !(event.target instanceof Element)) return;
    // The browser itself counts a double click that began on the page before.
    const isSecondHalf = event.detail > 1 && !wasClicked;
    wasClicked = true;
    if (event.target === shield || isSecondHalf) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const button = event.target.closest("button, .button");
    if (button && !button.matches(UNGUARDED)) notePress(button, event);
  }, true);
  addEventListener("scroll", () => Math.abs(scrollY - scrolledTo) < SLIP_PX || shield.remove());

  // On a slow link the page stays for longer than the shield. Its form is on its way already.
  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
    const pressed = submitter ?? form;
    if (pressed.matches(UNGUARDED)) return;
    if (pressed.classList.contains("submitting")) return event.preventDefault();
    pressed.classList.add("submitting");
    setTimeout(() => pressed.classList.remove("submitting"), SUBMITTING_MS);
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) document.querySelectorAll(".submitting").forEach((pressed) => pressed.classList.remove("submitting"));
  });
}
