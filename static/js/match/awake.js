// @ts-check
// Keeps the screen on while a round is in play. Browsers allow it only over HTTPS.
let isWanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/** One that is refused, or that the system takes back, is forgotten, and so asked for again. */
function request() {
  if (!navigator.wakeLock) return null;
  const forget = () => {
    if (lock === asked) lock = null;
    return null;
  };
  /** @type {Promise<WakeLockSentinel | null>} */
  const asked = navigator.wakeLock.request("screen").then((held) => Object.assign(held, { onrelease: forget }), forget);
  return asked;
}

function update() {
  if (isWanted && !document.hidden) {
    lock ??= request();
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

/** @param {boolean} wanted */
export function stayAwake(wanted) {
  isWanted = wanted;
  update();
}

// A hidden page loses its lock.
document.addEventListener("visibilitychange", update);
// WebKit refuses one until the player has touched the page.
for (const name of ["pointerup", "click", "keydown"]) addEventListener(name, update, { capture: true });
