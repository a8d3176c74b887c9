// A live match: taps go up the socket, and htmx swaps in the fragments that come down.
import { notify } from "../notice.js";
import { onPick } from "../picker.js";
import { prefers } from "../preferences.js";
import { gettext } from "../words.js";
import { setClock, showClock } from "./clock.js";
import { comment } from "./commentary.js";
import { Socket } from "./socket.js";
import { Taps } from "./taps.js";
import * as view from "./view.js";

const PHRASE_MS = 4000;
const page = document.getElementById("match");
const byId = (id) => document.getElementById(id);
let isLost = false;
let isCurrent = false;
let armed = null;
let phraseTimer;

const socket = new Socket(page.dataset.socket, { onFrame, onLost });
const taps = new Taps((move) => isCurrent && socket.send(move));

function onLost() {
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
  else if (has("state")) view.endEarlierTurn();
  if (has("state")) afterState();
  show();
  // The focused button went away, as "Next round" does: hand the keyboard to the board.
  if (hadFocus && document.activeElement === document.body) {
    page.querySelector('#board [tabindex="0"]')?.focus({ preventScroll: true });
  }
}

function afterTable() {
  isLost = false;
  isCurrent = true;
  const { status, movedTo } = byId("table").dataset;
  if (movedTo) location.replace(movedTo);
  if (status !== "waiting") page.querySelector("[data-while-waiting]")?.remove();
}

function afterState() {
  const [board, state] = [view.currentBoard(), view.roundState()];
  if (!taps.settle(board, state)) notify(gettext("The board moved on before your line arrived."));
  taps.flush();
  armed = null;
  setClock(state);
  comment(board, view.playerNames(), Boolean(state));
}

function showPhrase() {
  const bubble = byId("phrase").firstElementChild;
  bubble.prepend(Object.assign(document.createElement("bdi"), { textContent: view.playerNames()[bubble.dataset.seat] }), ": ");
  clearTimeout(phraseTimer);
  phraseTimer = setTimeout(() => bubble.remove(), PHRASE_MS);
}

function show() {
  const board = view.currentBoard();
  view.showStatus(isLost);
  if (!board) return;
  view.showPlayers(board);
  view.showBoard(board, taps, armed);
  showClock();
}

onPick((line, byKeyboard) => {
  const [board, state] = [view.currentBoard(), view.roundState()];
  if (!state || board.drawn().has(line) || taps.has(line)) return;
  if (!view.playsSeat(taps.turnAfter(board, state))) {
    notify(byId("table").dataset.plays ? gettext("It is not your turn.") : gettext("You are watching this match."));
  } else if (prefers("confirm") && !byKeyboard && armed !== line) {
    armed = line;
  } else {
    armed = null;
    taps.add(line, state);
  }
  show();
});

page.addEventListener("click", ({ target }) => {
  if (target.dataset.say) socket.send({ say: target.dataset.say });
  if (target.dataset.opens !== "resign") return;
  // The round that was on screen, so that a slow press cannot resign the next one.
  byId("resign").querySelector("[name=round]").value = view.roundState()?.round ?? "";
  byId("resign-round").hidden = !view.roundState();
});
byId("hint").addEventListener("htmx:afterSwap", show);

afterState();
show();
