// A live match: taps go up the socket, and htmx swaps in the fragments that come down.
import { notify } from "../notice.js";
import { onPick } from "../picker.js";
import { prefers } from "../preferences.js";
import { reloadSoon, Socket } from "../socket.js";
import { gettext } from "../words.js";
import { stayAwake } from "./awake.js";
import { setClock, showClock } from "./clock.js";
import { comment } from "./commentary.js";
import { showPhrase } from "./phrases.js";
import { prepareResigning } from "./resigning.js";
import { Taps } from "./taps.js";
import { countTimeout } from "./timeouts.js";
import * as view from "./view.js";

const page = document.getElementById("match");
const byId = (id) => document.getElementById(id);
let isLost = false;
let isCurrent = false;
let isAway = false;
let armed = null;

const socket = new Socket(page.dataset.socket, true, { onFrame, onLost, onGone: reloadSoon });
const taps = new Taps((move) => isCurrent && socket.send(move));

// A round's clock waits for a page that is out of sight, and nothing is pushed about one in sight.
function reportSight() {
  if (isCurrent && isAway !== document.hidden && socket.send({ away: document.hidden })) isAway = document.hidden;
}

function onLost() {
  isAway = false;
  isLost = true;
  isCurrent = false;
  taps.unsend();
  show();
}

function onFrame(html) {
  const frame = document.createElement("template");
  frame.innerHTML = html;
  const has = (id) => frame.content.getElementById(id);
  if (has("phrase") && prefers("mutePhrases")) return;
  const hadFocus = document.activeElement.closest("#table");
  htmx.swap(page, html, { swapStyle: "none" });

  if (has("phrase")) showPhrase();
  if (has("notice")) taps.clear();
  if (has("table")) afterTable();
  else frame.content.querySelectorAll(".line").forEach(afterLine);
  if (has("state")) afterState();
  show();
  // The focused button went away, as "Next round" does: hand the keyboard to the board.
  if (hadFocus && document.activeElement.matches("body, [hidden]")) {
    page.querySelector('#board [tabindex="0"]')?.focus({ preventScroll: true });
  }
}

function afterTable() {
  isLost = false;
  isCurrent = true;
  const { status, movedTo } = byId("table").dataset;
  reportSight();
  if (movedTo) location.replace(movedTo);
  if (status !== "waiting") page.querySelectorAll("[data-while-waiting]").forEach((part) => part.remove());
  if (status !== "waiting") byId("fill")?.close();
}

function afterLine(line) {
  view.endEarlierTurn(line.dataset.drawn);
  countTimeout(line);
}

function afterState() {
  const [board, state] = [view.currentBoard(), view.roundState()];
  if (!taps.settle(board, state)) notify(gettext("The board moved on before your line arrived."));
  taps.flush();
  armed = null;
  view.endRequest(state);
  setClock(state, state && view.isOwnSeat(state.turn));
  comment(board, view.playerNames(), byId("table").dataset.outcome);
  stayAwake(Boolean(state));
  const { status, plays } = byId("table").dataset;
  const waits = status === "playing" && Boolean(page.querySelector("[data-person]")) && (state ? view.isOwnSeat(state.turn) : Boolean(plays));
  document.dispatchEvent(new CustomEvent("match:turn", { detail: waits }));
}

function show() {
  const board = view.currentBoard();
  view.showStatus(isLost);
  if (!board) return;
  view.showPlayers(board);
  view.showBoard(board, taps, armed);
  showClock();
}

function pick(line, isSure) {
  const [board, state] = [view.currentBoard(), view.roundState()];
  if (!state || board.drawn().has(line) || taps.has(line)) return;
  if (!view.playsSeat(taps.turnAfter(board, state))) {
    notify(byId("table").dataset.plays ? gettext("It is not your turn.") : gettext("You are watching this match."));
  } else if (prefers("confirm") && !isSure && armed !== line) {
    armed = line;
  } else {
    armed = null;
    taps.add(line, state);
  }
  show();
}

function takeBoxes() {
  const { lines, isChoice } = view.boxesToTake(view.currentBoard(), taps);
  for (const line of lines) taps.add(line, view.roundState());
  if (isChoice) notify(gettext("Your choice: take the last boxes, or leave them as a double-cross."));
  show();
}

onPick(pick);
document.addEventListener("visibilitychange", reportSight);
document.addEventListener("keydown", (event) => {
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input, dialog"));
  if (isPlain && event.key.toLowerCase() === "t" && byId("take-boxes")) takeBoxes();
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset.say) socket.send({ say: target.dataset.say });
  if (target.id === "take-boxes") takeBoxes();
});
byId("resign")?.addEventListener("opening", () => prepareResigning(view.roundState()));
byId("menu").addEventListener("opening", () => {
  byId("menu-now").replaceChildren(...byId("menu-rows").cloneNode(true).children);
  htmx.process(byId("menu-now"));
});
// Like a move, going back says what it saw, so that a repeated request changes nothing.
page.addEventListener("htmx:configRequest", ({ target, detail }) => {
  const state = view.roundState();
  if (state && "sendsPly" in target.dataset) detail.parameters.ply = state.ply;
});
byId("preferences").addEventListener("change", show);
byId("hint").addEventListener("htmx:afterSwap", show);

afterState();
show();
