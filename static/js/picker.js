// Choosing a line on the page's playable board, by tap, gesture or keyboard.
import { Board } from "./board.js";
import { onGesture } from "./gestures/follow.js";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
let current = 0;

// Tab reaches the board once, at the line last used. Call this after the board is re-rendered.
export function keepTabStop() {
  const buttons = document.querySelectorAll("#board button");
  if (current >= buttons.length) current = 0;
  buttons.forEach((button, line) => {
    const index = line === current ? 0 : -1;
    if (button.tabIndex !== index) button.tabIndex = index;
  });
}

// `pick(line, isSure)` is called for drawn lines too. A tap may slip; a key or a gesture is sure.
export function onPick(pick) {
  const lineOf = (event) => event.target.closest?.("#board button")?.dataset.line;
  document.addEventListener("click", (event) => {
    if (lineOf(event)) pick(Number(lineOf(event)), event.detail === 0);
  });
  onGesture((line) => pick(line, true));
  document.addEventListener("focusin", (event) => {
    if (!lineOf(event)) return;
    current = Number(lineOf(event));
    keepTabStop();
  });
  document.addEventListener("keydown", (event) => {
    if (!lineOf(event) || !STEPS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const board = new Board(document.getElementById("board"));
    board.lines[neighbour(board, current, STEPS[event.key])].focus();
  });
  keepTabStop();
}

// Left and right walk along a row of lines; up and down alternate between lines across and down.
function neighbour(board, line, [down, right]) {
  const { across, row, col } = board.place(line);
  const clamp = (value, most) => Math.max(0, Math.min(value, most));
  const band = clamp(2 * row + (across ? 0 : 1) + down, 2 * board.rows);
  const top = Math.floor(band / 2);
  if (band % 2 === 0) return top * board.cols + clamp(col + right, board.cols - 1);
  return board.acrossCount + top * (board.cols + 1) + clamp(col + right, board.cols);
}
