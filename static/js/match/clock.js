// The countdown. It runs from the time left that the server sent, never from the device's date.
import { fill, gettext, setText } from "../words.js";

const LOW_SECONDS = 5;
let running = null;

export function setClock(state) {
  running = state?.left === undefined ? null : { ...state, ends: performance.now() + state.left };
  showClock();
}

export function showClock() {
  const left = running ? Math.max(0, running.ends - performance.now()) : 0;
  const seconds = Math.ceil(left / 1000);
  const clock = document.getElementById("clock");
  setText(clock, running ? words(seconds) : "");
  clock?.classList.toggle("low", seconds <= LOW_SECONDS);
  document.querySelectorAll(".time-bar").forEach((bar, seat) => {
    bar.style.scale = `${seat === running?.turn ? Math.min(1, left / 1000 / running.of) : 0} 1`;
  });
}

function words(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  return fill(gettext("%(hours)s h %(minutes)s min"), { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

setInterval(() => running && showClock(), 100);
