// Chains, safe lines and values over a board, as games/display/overlay.py describes them.
import { setData } from "../board.js";
import { fill, gettext, inOrder, setText } from "../words.js";
import { ask, encode } from "./ask.js";
import { showThreads } from "./threads.js";

const KINDS = ["in-short", "in-chain", "in-loop"];
const TOP_LINES = 3;
// Stepping quickly through a round should ask the engine only about where it stops.
const SETTLE_MS = 250;
const SHAPES_SETTLE_MS = 120;

export const form = document.getElementById("position");
export const shapesSwitch = document.getElementById("show-shapes");
export const valuesSwitch = document.getElementById("show-values");

export const positionFields = (lines) => ({
  size: form.elements.size.value,
  start: form.elements.start.value,
  first: form.elements.first.value,
  ...(form.elements.given && { given: form.elements.given.value }),
  lines: encode(lines),
});

let shapesTimer;
let shapesShown = 0;

// Asks for the shapes after these lines, unless others are shown first.
export function fetchShapes(board, lines) {
  const asked = shapesShown;
  if (!shapesSwitch.checked) return;
  shapesTimer = setTimeout(async () => {
    const shapes = await ask(form.dataset.shapes, positionFields(lines));
    if (asked === shapesShown) showShapes(board, shapes);
  }, SHAPES_SETTLE_MS);
}

// Marks lines to draw, with their order if it has one.
export function showTurn(board, lines, isOrdered = true) {
  for (const old of board.element.querySelectorAll(".order")) old.remove();
  board.lines.forEach((element, line) => element.classList.toggle("suggested", lines.includes(line)));
  if (isOrdered && lines.length > 1) lines.forEach((line, index) => addTag(board, line, "order", index + 1));
}

function addTag(board, line, classes, text) {
  const { across, row, col } = board.place(line);
  const tag = Object.assign(document.createElement("span"), { ariaHidden: "true" });
  tag.className = `${classes} ${across ? "across" : "down"} r${row} c${col}`;
  Object.assign(tag.dataset, { text, of: line });
  board.element.append(tag);
}

export function showShapes(board, shapes) {
  clearTimeout(shapesTimer);
  shapesShown++;
  const { runs = [], safe = [], text = "" } = (shapesSwitch.checked && shapes) || {};
  for (const box of board.boxes) {
    box.classList.remove(...KINDS);
    setData(box, "length", undefined);
  }
  for (const [boxes, kind] of runs) {
    for (const box of boxes) board.boxes[box].classList.add(kind);
    if (boxes.length > 1) setData(board.boxes[boxes[boxes.length >> 1]], "length", boxes.length);
  }
  showThreads(board, runs.filter(([boxes]) => boxes.length > 1));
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

// Keeps a better answer for these lines, and shows it if they are still on the board.
export function learnValues(lines, answer) {
  const key = JSON.stringify(positionFields(lines));
  known.set(key, answer);
  if (wanted?.key === key) showValues(wanted.board, wanted.lines, wanted.tell);
}

async function fetchValues() {
  if (isAsking || !wanted) return;
  const { key, lines, tell } = wanted;
  const isCurrent = () => wanted?.key === key;
  isAsking = true;
  const answer = await ask(form.dataset.values, positionFields(lines), (refusal) => isCurrent() && (tell({ refusal }), true));
  isAsking = false;
  if (answer.values && !known.has(key)) known.set(key, answer);
  if (answer.refusal && isCurrent()) tell(answer);
  else if (wanted) showValues(wanted.board, wanted.lines, wanted.tell);
}

// `values` come best first. Where all are equal, none stands out.
export const aboveTheWorst = (values) => values.filter(({ text }) => text.replace("?", "") !== values.at(-1).text.replace("?", ""));

function label(board, values) {
  for (const old of board.element.querySelectorAll(".value")) old.remove();
  for (const line of board.lines) line.removeAttribute("aria-description");
  for (const { line, text, spoken, kind } of values) {
    addTag(board, line, `value ${kind} ${{ "+": "wins", "−": "loses" }[text[0]] ?? ""}`, text);
    if (board.lines[line].matches("button")) board.lines[line].setAttribute("aria-description", spoken);
  }
  const top = aboveTheWorst(values).slice(0, TOP_LINES).map(({ line, text }) => inOrder(`${board.name(line)} ${text}`));
  setText(document.getElementById("top-lines"), top.length ? fill(gettext("Top lines: %(lines)s"), { lines: top.join(", ") }) : "");
}
