// @ts-check
// A newcomer's board. The first line drawn on it begins a match, in which it is the first line.
import { Board } from "./board.js";
import { onPick } from "./picker.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("first-line"));
const board = new Board(document.getElementById("board"));

board.element.dataset.pen = "0";
board.describe();
onPick((/** @type {number} */ line) => {
  if (form.matches("[data-pressed]")) return;
  board.lines.forEach((button, other) => button.toggleAttribute("data-pending", other === line));
  /** @type {HTMLInputElement} */ (form.elements.namedItem("line")).value = String(line);
  form.requestSubmit();
});
addEventListener("pageshow", ({ persisted }) => persisted && board.lines.forEach((button) => button.removeAttribute("data-pending")));
