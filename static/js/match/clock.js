// The countdowns. They run from the time left that the server sent, never from the device's date.
import { fill, gettext, setText } from "../words.js";
import { LOW_BANK_MS, minutesAndSeconds, showBank } from "./bank.js";
import { play } from "./sound.js";

const LOW_MS = { line: 5000, bank: LOW_BANK_MS };
let running = null;
let isWarned = false;

export function setClock(state, isOwnTurn = false) {
  running = state && { ...state, isOwnTurn, ends: state.left === undefined ? null : performance.now() + state.left };
  showClock();
}

export function showClock() {
  const left = running?.ends ? Math.max(0, running.ends - performance.now()) : null;
  // Until each player has drawn, a game clock's banks stand still and the line has its own time.
  const kind = running?.banks && !running.opening ? "bank" : "line";
  const isLow = left !== null && left <= LOW_MS[kind];
  const clock = document.getElementById("clock");
  setText(clock, left !== null && kind === "line" ? words(left) : "");
  clock?.classList.toggle("low", isLow);
  for (const player of document.querySelectorAll(".player")) {
    const seat = Number(player.id.at(-1));
    const [bar, bank] = [player.querySelector(".time-bar"), player.querySelector(".bank")];
    const isRunning = left !== null && seat === running.turn;
    bar.classList.toggle("running", isRunning);
    bar.style.scale = `${isRunning ? Math.min(1, left / 1000 / running.of) : 0} 1`;
    if (bank) showBank(bank, isRunning && kind === "bank" ? left : (running?.banks[seat] ?? Number(bank.dataset.left)));
  }
  if (!running?.isOwnTurn) return;
  if (isLow && !isWarned) play("hurry");
  isWarned = isLow;
}

function words(left) {
  const minutes = Math.floor(Math.ceil(left / 1000) / 60);
  const hours = Math.floor(minutes / 60);
  if (hours < 1) return minutesAndSeconds(left);
  if (hours < 48) return fill(gettext("%(hours)s h %(minutes)s min"), { hours, minutes: minutes % 60 });
  return fill(gettext("%(days)s d %(hours)s h"), { days: Math.floor(hours / 24), hours: hours % 24 });
}

setInterval(() => running?.ends && showClock(), 100);
