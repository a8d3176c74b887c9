// @ts-check
// Turning push on and off for this browser. Permission is asked for only when the button is pressed.
import { gettext, setText } from "../words.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("push"));
const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
const { key = "", on = "", off = "", endpoint: known } = form.dataset;
let isOn = false;

function obstacle() {
  if (!isSecureContext) return gettext("Notifications need HTTPS, and this site is served over plain HTTP.");
  if (!("PushManager" in window && navigator.serviceWorker)) {
    const isApple = /iPhone|iPad/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
    return isApple && !matchMedia("(display-mode: standalone)").matches
      ? gettext("On an iPhone or iPad, install the site first: press Share, then Add to Home Screen, and open it from there.")
      : gettext("This browser cannot receive notifications.");
  }
  return Notification.permission === "denied" ? gettext("Notifications are blocked for this site. Allow them in your browser’s settings.") : "";
}

function show(trouble = "") {
  button.hidden = Boolean(obstacle());
  setText(button, isOn ? gettext("Turn off notifications") : gettext("Turn on notifications"));
  setText(form.querySelector("p"), obstacle() || trouble || (isOn ? gettext("Notifications are on for this device.") : ""));
}

/** Returns the reason, if it was refused. @param {string} address @param {Record<string, string>} values */
async function post(address, values = {}) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(values)) body.set(name, value);
  const response = await fetch(address, { method: "POST", body });
  return response.ok ? "" : String((await response.json()).detail);
}

const pushManager = async () => (await navigator.serviceWorker.ready).pushManager;

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return gettext("Permission was not given.");
  // One left from another visitor, or from an earlier key of the site's, would be in the way.
  await (await (await pushManager()).getSubscription())?.unsubscribe();
  const subscription = await (await pushManager()).subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const refusal = await post(on, { endpoint: subscription.endpoint, ...subscription.toJSON().keys });
  if (refusal) await subscription.unsubscribe();
  isOn = !refusal;
  return refusal;
}

async function turnOff() {
  const refusal = await post(off);
  await (await (await pushManager()).getSubscription())?.unsubscribe();
  isOn = false;
  return refusal;
}

button.addEventListener("click", async () => {
  button.disabled = true;
  show(await (isOn ? turnOff() : turnOn()).catch(() => gettext("That did not work. Check your connection, and try again.")));
  button.disabled = false;
});

// Both the site and the browser must still know of the subscription.
if (known && !obstacle()) {
  const worker = await navigator.serviceWorker.getRegistration();
  isOn = (await worker?.pushManager.getSubscription())?.endpoint === known;
}
show();
