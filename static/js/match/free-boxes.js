// @ts-check
// Which boxes can be taken with nothing to think about.
/** @typedef {import("../board.js").Board} Board */

/**
 * The run of boxes that begins at one with three sides: its first line, and the boxes that a
 * double-cross would hand over, if now is the last moment for one.
 * @param {Board} board @param {Set<number>} drawn @param {number} first
 */
function runFrom(board, drawn, first) {
  const [line] = board.openSides(first, drawn);
  const boxes = [first];
  let exit = line;
  for (;;) {
    const next = board.boxesBeside(exit).find((/** @type {number} */ box) => box !== boxes.at(-1));
    if (next === undefined || board.sides(next, drawn) < 2) return { line, offer: boxes.length === 2 ? boxes : null };
    boxes.push(next);
    if (board.sides(next, drawn) === 3) return { line, offer: boxes.length === 4 ? boxes : null };
    [exit] = board.openSides(next, drawn).filter((/** @type {number} */ side) => side !== exit);
  }
}

/**
 * The lines that take them, in order. They stop before the last two boxes of a chain or the last
 * four of a loop, unless those end the round.
 * @param {Board} board @param {Set<number>} taken
 */
export function freeLines(board, taken) {
  const drawn = new Set(taken);
  const lines = [];
  for (;;) {
    const open = [...board.boxes.keys()].filter((box) => board.sides(box, drawn) < 4);
    const runs = open.filter((box) => board.sides(box, drawn) === 3).map((box) => runFrom(board, drawn, box));
    // One double-cross is all that a turn can use, so only the cheapest is kept.
    const [kept] = runs.flatMap(({ offer }) => (offer ? [offer] : [])).sort((one, other) => one.length - other.length);
    const run = runs.find(({ offer }) => !offer) ?? runs.find(({ offer }) => !kept.includes(offer?.[0] ?? -1) || kept.length === open.length);
    if (!run) return { lines, isChoice: runs.length > 0 };
    drawn.add(run.line);
    lines.push(run.line);
  }
}
