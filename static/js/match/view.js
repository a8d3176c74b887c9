// The parts of the table that follow from #state and the board, so that a line's fragment stays small.
import { Board, setData } from "../board.js";
import { keepTabStop } from "../picker.js";
import { fill, gettext, ngettext, setText } from "../words.js";

const byId = (id) => document.getElementById(id);
const title = document.title;

export const currentBoard = () => byId("board") && new Board(byId("board"));
export const playerNames = () => [0, 1].map((seat) => byId(`player${seat}`)?.dataset.name);
export const playsSeat = (seat) => byId("table").dataset.plays.includes(String(seat));

// Null unless a round is in play.
export function roundState() {
  const { again, ...numbers } = byId("state").dataset;
  if (!numbers.round) return null;
  const entries = Object.entries(numbers).map(([name, value]) => [name, Number(value)]);
  return { ...Object.fromEntries(entries), again: again !== undefined };
}

export function showStatus(isLost) {
  const status = byId("status");
  const state = roundState();
  status.dataset.settled ??= status.textContent;
  const sentence = state ? status.dataset[`${state.again ? "again" : "turn"}${state.turn}`] : status.dataset.settled;
  setText(status, isLost ? gettext("Reconnecting…") : sentence);
  const isYours = state && playsSeat(state.turn) && !playsSeat(1 - state.turn);
  document.title = isYours ? `● ${gettext("Your turn")} · ${title}` : title;
}

export function showPlayers(board) {
  const state = roundState();
  const here = byId("presence").dataset.here;
  board.score().forEach((boxes, seat) => {
    const card = byId(`player${seat}`);
    card.classList.toggle("moving", state?.turn === seat);
    setText(card.querySelector(".count b"), String(boxes));
    if (here === undefined || !("person" in card.dataset)) return;
    const isHere = here.includes(String(seat));
    const words = isHere ? gettext("connected") : gettext("away");
    setText(card.querySelector(".presence"), playsSeat(seat) ? gettext("you") : words);
    card.querySelector(".presence").classList.toggle("here", isHere && !playsSeat(seat));
  });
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
  const lines = board.lines.length - board.drawn().size;
  setText(byId("lines-left"), fill(ngettext("%(lines)s line left", "%(lines)s lines left", lines), { lines }));
  board.describe(playerNames());
  keepTabStop();
}

// A fragment marks its own line as last. The other player's marks end when a new turn begins.
export function endEarlierTurn() {
  const state = roundState();
  if (!state) return;
  const other = state.again ? 1 - state.turn : state.turn;
  for (const line of document.querySelectorAll(`#board .last[data-drawn="${other}"]`)) line.classList.remove("last");
}
