// Telling what just happened on the board, in sound and for a screen reader.
import { fill, gettext, ngettext } from "../words.js";
import { play } from "./sound.js";

const KEPT_SENTENCES = 6;
let before = null;

// `outcome` is how the round ended for this viewer, once it has: won, lost or tied.
export function comment(board, names, outcome) {
  const now = board && { drawn: board.drawn('[data-drawn]:not([data-drawn="border"])'), score: board.score(), outcome };
  const fresh = now && before ? [...now.drawn].filter((line) => !before.drawn.has(line)) : [];
  for (const seat of board?.seats ?? []) {
    const lines = fresh.filter((line) => board.lines[line].dataset.drawn === String(seat));
    if (lines.length) speak(sentence(board, lines, names[seat], now.score[seat] - before.score[seat], scoreWords(now.score, names)));
  }
  if (outcome && before && outcome !== before.outcome) play(outcome);
  else if (fresh.length) play(String(now.score) === String(before.score) ? "line" : "box");
  before = now;
}

const scoreWords = (score, names) => (score.length === 2 ? score.join("–") : score.map((boxes, seat) => `${names[seat]} ${boxes}`).join(", "));

function sentence(board, lines, name, boxes, score) {
  const words = { name, boxes, lines: lines.map((line) => board.name(line)).join(", "), score };
  const byClock = lines.some((line) => board.lines[line].classList.contains("automatic"));
  const drew = byClock ? gettext("The clock drew %(lines)s for %(name)s.") : gettext("%(name)s drew %(lines)s.");
  const took = ngettext("%(boxes)s box taken: %(score)s.", "%(boxes)s boxes taken: %(score)s.", boxes);
  return fill(boxes > 0 ? `${drew} ${took}` : drew, words);
}

function speak(text) {
  const region = document.getElementById("speech");
  region.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (region.children.length > KEPT_SENTENCES) region.firstChild.remove();
}
