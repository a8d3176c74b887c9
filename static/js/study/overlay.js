// Chains, safe lines and values over a board, as games/display/overlay.py describes them.
import { setData } from "../board.js";
import { fill, gettext, setText } from "../words.js";
import { ask, encode } from "./ask.js";

const KINDS = ["in-short", "in-chain", "in-loop"];
const TOP_LINES = 3;
// Stepping quickly through a round should ask the engine only about where it stops.
const SETTLE_MS = 250;

export const form = document.getElementById("position");
export const shapesSwitch = document.getElementById("show-shapes");
export const valuesSwitch = document.getElementById("show-values");

export const positionFields = (lines) => ({
  size: form.elements.size.value,
  start: form.elements.start.value,
  first: form.elements.first.value,
  lines: encode(lines),
});

export function showShapes(board, shapes) {
  const { runs = [], safe = [], text = "" } = (shapesSwitch.checked && shapes) || {};
  for (const box of board.boxes) {
    box.classList.remove(...KINDS);
    setData(box, "length", undefined);
  }
  for (const [boxes, kind] of runs) {
    for (const box of boxes) board.boxes[box].classList.add(kind);
    if (boxes.length > 1) setData(board.boxes[boxes[boxes.length >> 1]], "length", boxes.length);
  }
  board.lines.forEach((element, line) => element.classList.toggle("safe", safe.includes(line)));
  setText(document.getElementById("shapes"), text && `${text}.`);
  document.getElementById("control").hidden = !shapesSwitch.checked;
}

let wanted, timer, isAsking;
const known = new Map();

// Shows the values after these lines, if they are switched on. `tell(answer)` may be called late.
export function showValues(board, lines, tell) {
  const key = JSON.stringify(positionFields(lines));
  wanted = valuesSwitch.checked ? { key, board, lines, tell } : undefined;
  clearTimeout(timer);
  label(board, (wanted && known.get(key)?.values) || []);
  if (!wanted) return;
  if (known.has(key)) tell(known.get(key));
  else timer = setTimeout(fetchValues, SETTLE_MS);
}

async function fetchValues() {
  if (isAsking) return;
  const { key, lines, tell } = wanted;
  const isCurrent = () => wanted?.key === key;
  isAsking = true;
  const answer = await ask(form.dataset.values, positionFields(lines), (refusal) => isCurrent() && (tell({ refusal }), true));
  isAsking = false;
  if (answer.values) known.set(key, answer);
  if (answer.refusal && isCurrent()) tell(answer);
  else if (wanted) showValues(wanted.board, wanted.lines, wanted.tell);
}

function label(board, values) {
  for (const old of board.element.querySelectorAll(".value")) old.remove();
  for (const line of board.lines) line.removeAttribute("aria-description");
  for (const { line, text, spoken, kind } of values) {
    const { across, row, col } = board.place(line);
    const tag = Object.assign(document.createElement("span"), { ariaHidden: "true" });
    tag.className = `value ${kind} ${across ? "across" : "down"} r${row} c${col}`;
    Object.assign(tag.dataset, { text, of: line });
    board.element.append(tag);
    if (board.lines[line].matches("button")) board.lines[line].setAttribute("aria-description", spoken);
  }
  const top = values.slice(0, TOP_LINES).map(({ line, text }) => `${board.name(line)} ${text}`);
  setText(document.getElementById("top-lines"), top.length ? fill(gettext("Top lines: %(lines)s"), { lines: top.join(", ") }) : "");
}
