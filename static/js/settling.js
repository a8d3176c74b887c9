// @ts-check
// An update must not hand a press to a different action. Layouts keep their buttons still; where
// one action has to follow another in the same place, it cannot be pressed until it has been seen.
const SETTLE_MS = 900;
const ACTIONS = "a[href], button:not(.line, :disabled)";

/** @type {Map<string, number>} */
const settlesAt = new Map();

/** What it does: two rows' "Accept" are different actions. @param {Element} action */
function identity(action) {
  const target = ["id", "href", "hx-post", "formaction"].map((name) => action.getAttribute(name)).find(Boolean);
  return target ?? `${action.closest("form")?.getAttribute("action")} ${action.textContent}`;
}

/** @param {string} actions */
function places(actions) {
  return [...document.querySelectorAll(actions)].filter((action) => !action.closest("details:not([open])")).map((action) => {
    const hit = (action.matches(".whole-row") && action.closest("li")) || action;
    return { action, name: identity(action), area: hit.getBoundingClientRect() };
  });
}

/** @param {DOMRect} one @param {DOMRect} other */
const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** Call this before an update, and what it returns after. */
export function noteActions() {
  const before = places(ACTIONS);
  const hadBoard = document.querySelector(".board");
  return () => {
    const now = performance.now();
    for (const { action, name, area } of places(hadBoard ? ACTIONS : `${ACTIONS}, .line`)) {
      const wereHere = before.filter((old) => overlap(old.area, area));
      const stayed = wereHere.some((old) => old.name === name && old.area.x === area.x && old.area.y === area.y);
      if (!stayed && wereHere.some((old) => old.name !== name)) settlesAt.set(name, now + SETTLE_MS);
      const wait = (settlesAt.get(name) ?? 0) - now;
      if (wait <= 0) continue;
      action.classList.add("settling");
      setTimeout(() => action.classList.remove("settling"), wait);
    }
  };
}

// Lists and banners that update themselves.
/** @type {(() => void) | null} */
let afterSwap = null;
document.addEventListener("htmx:beforeSwap", (event) => {
  const { shouldSwap, requestConfig } = /** @type {CustomEvent} */ (event).detail;
  afterSwap = shouldSwap && requestConfig.verb === "get" ? noteActions() : null;
});
document.addEventListener("htmx:afterSettle", () => {
  afterSwap?.();
  afterSwap = null;
});
