// @ts-check
// Keeps the screen on while a round is in play. Browsers allow it only over HTTPS.
let isWanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

function update() {
  if (isWanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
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
