// @ts-check
// Saying that the clock drew a line, and how often. The table brings each seat's count, and
// the lines that follow it keep the count up to date.
import { fill, ngettext } from "../words.js";

/** @param {Element} line A line that has just arrived. */
export function countTimeout(line) {
  const card = document.getElementById(`player${line.getAttribute("data-drawn")}`);
  if (card) card.dataset.timeouts = String(line.classList.contains("automatic") ? Number(card.dataset.timeouts) + 1 : 0);
}

/** @param {HTMLElement[]} cards @param {(seat: number) => boolean} isOwn */
export function timeoutNote(cards, isOwn) {
  const late = [...cards.keys()].filter((seat) => Number(cards[seat].dataset.timeouts) && !cards[seat].classList.contains("out"));
  const seat = late.find(isOwn) ?? late[0];
  if (seat === undefined) return "";
  const count = Number(cards[seat].dataset.timeouts);
  const wording = isOwn(seat)
    ? ngettext("The clock drew %(count)s line for you. Three in a row can lose the match.", "The clock drew %(count)s lines in a row for you. Three can lose the match.", count)
    : ngettext("The clock drew %(count)s line for %(name)s.", "The clock drew %(count)s lines in a row for %(name)s.", count);
  return fill(wording, { count, name: cards[seat].dataset.name });
}
