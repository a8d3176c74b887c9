// @ts-check
// Dragging from a dot to its neighbour. Places are in cells, counted from the top left dot.
/** @typedef {{x: number, y: number}} Place */
/** @typedef {import("../board.js").Board} Board */

const GRIP = 0.3;
const LANDING = 0.45;
const ASTRAY = 1.7;

export class Drag {
  /** @type {number[]} */
  lines = [];
  isAstray = false;

  /** @param {Board} board @param {Set<number>} drawn @param {Place} place */
  static from(board, drawn, { x, y }) {
    const dot = { x: Math.round(x), y: Math.round(y) };
    return Math.hypot(x - dot.x, y - dot.y) <= GRIP ? new Drag(board, drawn, dot) : null;
  }

  /** @param {Board} board @param {Set<number>} drawn @param {Place} dot */
  constructor(board, drawn, dot) {
    this.board = board;
    this.drawn = drawn;
    this.dot = dot;
  }

  /** @param {Place} place */
  reach({ x, y }) {
    const end = { x: Math.round(x), y: Math.round(y) };
    const line = this.board.between(this.dot, end);
    const lands = line !== undefined && !this.drawn.has(line) && Math.hypot(x - end.x, y - end.y) <= LANDING;
    this.lines = lands ? [line] : [];
    this.isAstray = Math.hypot(x - this.dot.x, y - this.dot.y) > ASTRAY;
  }
}
