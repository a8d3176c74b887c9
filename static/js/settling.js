// @ts-check
// An update must not hand a press to a different action. Layouts keep their buttons still; where
// one action has to follow another in the same place, it cannot be pressed until it has been seen.
const SETTLE_MS = 900;
const ACTIONS = "a[href], button:not(.line, :disabled)";

/** @type {Map<string, number>} */
const settlesAt = new Map();

/** @param {Element} action */
const identity = (action) => action.id || action.getAttribute("href") || `${action.textContent}`;

/** @param {Element} region @param {string} actions */
function places(region, actions) {
  return [...region.querySelectorAll(actions)].map((action) => {
    const hit = (action.matches(".whole-row") && action.closest("li")) || action;
    return { action, name: identity(action), area: hit.getBoundingClientRect() };
  });
}

/** @param {DOMRect} one @param {DOMRect} other */
const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** Run `update`, which redraws `region`. @param {Element} region @param {() => void} update */
export function settle(region, update) {
  const before = places(region, ACTIONS);
  const hadBoard = region.querySelector(".board");
  update();
  const now = performance.now();
  for (const { action, name, area } of places(region, hadBoard ? ACTIONS : `${ACTIONS}, .line`)) {
    const wereHere = before.filter((old) => overlap(old.area, area));
    if (wereHere.some((old) => old.name !== name)) settlesAt.set(name, now + SETTLE_MS);
    const wait = (settlesAt.get(name) ?? 0) - now;
    if (wait <= 0) continue;
    action.classList.add("settling");
    setTimeout(() => action.classList.remove("settling"), wait);
  }
}
