// @ts-check
import { setText } from "./words.js";

const computer = /** @type {HTMLFormElement} */ (document.getElementById("computer"));
let isStale = false;

function describeLevel() {
  setText(document.getElementById("level-note"), computer.querySelector("[name=level]:checked")?.getAttribute("data-note"));
}

computer.addEventListener("change", describeLevel);
describeLevel();

// The list of matches that wait must not move under a finger, so it is renewed only out of sight.
function renew() {
  if (isStale && document.hidden && !document.querySelector("dialog[open]")) location.replace("/");
}

document.addEventListener("waiting:changed", (event) => {
  isStale = /** @type {CustomEvent<boolean>} */ (event).detail;
  renew();
});
document.addEventListener("visibilitychange", renew);
