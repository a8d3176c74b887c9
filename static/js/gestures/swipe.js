// @ts-check
// Swiping along a chain: each box that the finger enters is taken. It never gives a side away.
/** @typedef {import("./drag.js").Place} Place */
/** @typedef {import("../board.js").Board} Board */

// A box is entered this far past its side, so that a swipe can stop short of the last two.
const MARGIN = 0.12;
const ASTRAY = 2.2;

export class Swipe {
  /** @type {number[]} */
  lines = [];
  isAstray = false;

  /** It begins in, or at the edge of, a box with three sides. @param {Board} board @param {Set<number>} drawn @param {Place} place */
  static from(board, drawn, place) {
    const swipe = new Swipe(board, drawn, place);
    swipe.#takeWithin(0.5 + MARGIN, place);
    return swipe.lines.length ? swipe : null;
  }

  /** @param {Board} board @param {Set<number>} drawn @param {Place} place */
  constructor(board, drawn, place) {
    this.board = board;
    this.drawn = drawn;
    this.lastTakenAt = place;
  }

  /** @param {Place} place */
  reach(place) {
    this.#takeWithin(0.5 - MARGIN, place);
    this.isAstray = Math.hypot(place.x - this.lastTakenAt.x, place.y - this.lastTakenAt.y) > ASTRAY;
  }

  /** @param {number} distance from a box's middle @param {Place} place */
  #takeWithin(distance, place) {
    const { board, drawn } = this;
    const isNear = (/** @type {number} */ box) =>
      Math.abs((box % board.cols) + 0.5 - place.x) <= distance && Math.abs(Math.floor(box / board.cols) + 0.5 - place.y) <= distance;
    const box = [...board.boxes.keys()].find((box) => isNear(box) && board.sides(box, drawn) === 3);
    if (box === undefined) return;
    const [line] = board.openSides(box, drawn);
    drawn.add(line);
    this.lines.push(line);
    this.lastTakenAt = place;
  }
}
