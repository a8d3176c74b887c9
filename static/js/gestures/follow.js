// @ts-check
// Follows a finger or the mouse over the playable board. A gesture shows what it would draw, and
// draws on release, so a second finger or a stroke that turns out to be a scroll draws nothing.
import { Board } from "../board.js";
import { Drag } from "./drag.js";
import { Swipe } from "./swipe.js";
/** @typedef {import("./drag.js").Place} Place */

const TAP_CELLS = 0.4;
const TAP_PX = 6;
const STEP_CELLS = 0.1;

/** @type {{gesture: Drag | Swipe, from: PointerEvent, last: PointerEvent, hasMoved: boolean} | null} */
let held = null;
let endedStroke = false;

/** @param {Board} board @param {PointerEvent} event @returns {Place} */
function placeOf(board, { clientX, clientY }) {
  const { left, top, width } = board.lines[0].getBoundingClientRect();
  return { x: (clientX - left) / width, y: (clientY - top) / width - 0.5 };
}

/** @param {number[]} lines */
function trace(lines) {
  document.querySelectorAll("#board .line").forEach((button, line) => button.classList.toggle("traced", lines.includes(line)));
}

function drop() {
  if (held) trace([]);
  held = null;
}

/** @param {PointerEvent} event */
function begin(event) {
  drop();
  endedStroke = false;
  const element = event.target instanceof Element && event.target.closest("#board[data-pen]");
  if (!element || !event.isPrimary || event.button !== 0) return;
  const board = new Board(element);
  const [drawn, place] = [board.drawn("[data-drawn], [data-pending]"), placeOf(board, event)];
  const gesture = Drag.from(board, drawn, place) ?? Swipe.from(board, drawn, place);
  held = gesture && { gesture, from: event, last: event, hasMoved: false };
}

/** @param {PointerEvent} event */
function move(event) {
  if (held?.from.pointerId !== event.pointerId) return;
  const { gesture, from, last } = held;
  held.last = event;
  if (gesture.isAstray) {
    // The browser was told not to scroll, and cannot be told otherwise now.
    if (event.pointerType !== "mouse") scrollBy(0, last.clientY - event.clientY);
    return;
  }
  const [start, before, now] = [from, last, event].map((moment) => placeOf(gesture.board, moment));
  held.hasMoved ||= Math.hypot(now.x - start.x, now.y - start.y) > TAP_CELLS;
  // A fast finger is reported only now and then.
  const steps = Math.ceil(Math.hypot(now.x - before.x, now.y - before.y) / STEP_CELLS);
  for (let step = 1; step <= steps && !gesture.isAstray; step++) {
    gesture.reach({ x: before.x + ((now.x - before.x) * step) / steps, y: before.y + ((now.y - before.y) * step) / steps });
  }
  if (held.hasMoved) trace(gesture.isAstray ? [] : gesture.lines);
}

/** @param {(line: number) => void} draw */
export function onGesture(draw) {
  addEventListener("pointerdown", begin);
  addEventListener("pointermove", move);
  addEventListener("pointercancel", drop);
  addEventListener("pointerup", (event) => {
    if (held?.from.pointerId !== event.pointerId) return;
    const { gesture, hasMoved } = held;
    drop();
    endedStroke = hasMoved;
    if (hasMoved && !gesture.isAstray) gesture.lines.forEach((line) => draw(line));
  });
  // A mouse clicks at the end of any stroke.
  addEventListener("click", (event) => endedStroke && event.detail && event.stopPropagation(), true);
  document.querySelector("main")?.addEventListener("touchmove", (event) => {
    const isStroke = held && Math.hypot(held.last.clientX - held.from.clientX, held.last.clientY - held.from.clientY) > TAP_PX;
    if (isStroke && event.cancelable) event.preventDefault();
  }, { passive: false });
}
