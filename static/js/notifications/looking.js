// @ts-check
// Tells the site that this board is in sight, so that nothing is pushed about it.
const REPEAT_MS = 10000;
const form = /** @type {HTMLFormElement} */ (document.getElementById("looking"));

/** @param {boolean} isLooking */
async function report(isLooking) {
  const fields = new FormData(form);
  fields.set("looking", String(isLooking));
  navigator.sendBeacon(form.action, fields);
  if (!isLooking) return;
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const notice of (await worker?.getNotifications?.()) ?? []) {
    if (notice.tag === form.dataset.code) notice.close();
  }
}

document.addEventListener("visibilitychange", () => report(!document.hidden));
addEventListener("pagehide", () => report(false));
// Only a report made after a turn or a result shows that it was seen.
if ("slow" in form.dataset) document.addEventListener("match:turn", () => document.hidden || report(true));
setInterval(() => document.hidden || report(true), REPEAT_MS);
if (!document.hidden) report(true);

export {};
