// The parts of the table that follow from #state and the board, so that a line's fragment stays small.
import { Board, setData } from "../board.js";
import { keepTabStop } from "../picker.js";
import { prefers } from "../preferences.js";
import { prefixTitle } from "../title.js";
import { gettext, setText } from "../words.js";
import { freeLines } from "./free-boxes.js";
import { timeoutNote } from "./timeouts.js";

const byId = (id) => document.getElementById(id);

export const currentBoard = () => byId("board") && new Board(byId("board"));
// By seat. At the end the page has them by place.
const cards = () => [0, 1, 2, 3].map((seat) => byId(`player${seat}`)).filter(Boolean);
export const playerNames = () => cards().map((card) => card.dataset.name);
export const playsSeat = (seat) => byId("table").dataset.plays.includes(String(seat));
// Not on one device, where the viewer plays several.
export const isOwnSeat = (seat) => byId("table").dataset.plays === String(seat);

// Null unless a round is in play.
export function roundState() {
  const { again, opening, out = "", banks, ...numbers } = byId("state").dataset;
  if (!numbers.round) return null;
  const entries = Object.entries(numbers).map(([name, value]) => [name, Number(value)]);
  return { ...Object.fromEntries(entries), again: again !== undefined, opening: opening !== undefined, out: [...out].map(Number), banks: banks?.split(" ").map(Number) };
}

export function showStatus(isLost) {
  const status = byId("status");
  const state = roundState();
  status.dataset.settled ??= status.textContent;
  const sentence = state ? status.dataset[`${state.again ? "again" : "turn"}${state.turn}`] : status.dataset.settled;
  setText(status, isLost ? gettext("Reconnecting…") : sentence);
  const isYours = state && isOwnSeat(state.turn);
  prefixTitle("turn", isYours ? `● ${gettext("Your turn")} · ` : "");
}

export function showPlayers(board) {
  const state = roundState();
  const here = byId("presence").dataset.here;
  setText(byId("clock-note"), timeoutNote(cards(), isOwnSeat));
  board.score().forEach((boxes, seat) => {
    const card = byId(`player${seat}`);
    card.classList.toggle("moving", state?.turn === seat);
    if (state) setText(card.querySelector(".count b"), String(boxes));
    if (here === undefined || !("person" in card.dataset)) return;
    const isHere = here.includes(String(seat));
    const words = isHere ? gettext("connected") : gettext("away");
    setText(card.querySelector(".presence"), playsSeat(seat) ? gettext("you") : words);
    card.querySelector(".presence").classList.toggle("here", isHere && !playsSeat(seat));
  });
}

// What "Take all" would do once the waiting taps have landed.
export function boxesToTake(board, taps) {
  const state = roundState();
  if (!state || !playsSeat(taps.turnAfter(board, state))) return { lines: [], isChoice: false };
  return freeLines(board, new Set([...board.drawn(), ...taps.waiting.map((tap) => tap.line)]));
}

export function showBoard(board, taps, armed) {
  const state = roundState();
  const hint = byId("hint").firstElementChild?.dataset;
  const hinted = hint && Number(hint.at) === state?.ply ? Number(hint.hinted) : null;
  if (hinted === null) byId("hint").replaceChildren();
  board.lines.forEach((button, line) => {
    button.toggleAttribute("data-pending", taps.has(line));
    button.classList.toggle("armed", line === armed);
    button.classList.toggle("suggested", line === hinted);
  });
  setData(board.element, "pen", state && playsSeat(state.turn) ? state.turn : undefined);
  const hasDrawn = board.lines.some((line) => playsSeat(line.dataset.drawn));
  for (const button of document.querySelectorAll("#table [data-takes-back]")) button.classList.toggle("idle", !hasDrawn);
  const free = boxesToTake(board, taps);
  byId("take-boxes")?.toggleAttribute("hidden", !free.lines.length && !free.isChoice);
  board.showCoordinates(prefers("coordinates") || Boolean(board.element.closest("[data-tried-again]")));
  board.describe(playerNames());
  keepTabStop();
}

// A fragment marks its own line as last. The other players' marks end when a new turn begins.
export function endEarlierTurn(seat) {
  for (const line of document.querySelectorAll(`#board .last:not([data-drawn="${seat}"])`)) line.classList.remove("last");
}

// A request for a take-back ends with the next line, whose fragment brings no new table.
export function endRequest(state) {
  if (Number(byId("asked-back")?.dataset.at) === state?.ply) return;
  for (const id of ["asked-back", "allow", "refuse"]) byId(id)?.remove();
}
