// The board that games/display/sandbox.py rendered, with its two players.
import { Board, setData } from "../board.js";
import { setText } from "../words.js";

export const game = JSON.parse(document.getElementById("game").textContent);
export const board = new Board(document.getElementById("board"));

// Returns who drew each line, and who is next: undefined once the board is full.
export function showLines(lines, mayDraw = true) {
  const { movers, turn: next } = board.paint(lines, game);
  const turn = board.drawn().size < board.lines.length ? next : undefined;
  board.describe(game.names);
  setData(board.element, "pen", mayDraw ? turn : undefined);
  board.score().forEach((boxes, seat) => {
    const player = document.getElementById(`player${seat}`);
    setText(player.querySelector(".count b"), String(boxes));
    player.classList.toggle("moving", seat === turn);
  });
  return { movers, turn };
}
