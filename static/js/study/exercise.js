// A lesson or a puzzle: the solver draws a whole turn, and the server plays the round out from it.
import { onPick } from "../picker.js";
import { gettext, setText } from "../words.js";
import { ask, encode } from "./ask.js";
import { board, game, showLines } from "./sandbox.js";

const TURN_MS = 900;
const CHAIN_MS = 260;
const [exercise, heading, text, again, answer, onward, speech] = ["exercise", "heading", "text", "again", "answer", "onward", "speech"].map(
  (id) => document.getElementById(id),
);
const opening = [heading.textContent, text.textContent];
const solver = showLines(game.lines).turn;
let drawn = [];
let tries = 0;
let timer;

function enter(state, ...words) {
  const focused = document.activeElement;
  exercise.dataset.state = state;
  // A button that this hides hands the focus on.
  if (!focused.getClientRects().length) (state === "new" ? board.lines.find((line) => !line.tabIndex) : again).focus({ preventScroll: true });
  [heading, text].forEach((element, index) => setText(element, words[index]));
  onward.classList.toggle("primary", state === "solved");
  again.classList.toggle("primary", state === "failed" || state === "shown");
}

function forget() {
  clearTimeout(timer);
  tries++;
  drawn = [];
  setText(speech, "");
}

function playOut(lines, count) {
  const { movers, turn } = showLines(lines.slice(0, count), false);
  if (count < lines.length) timer = setTimeout(playOut, movers.at(-1) === turn ? CHAIN_MS : TURN_MS, lines, count + 1);
}

async function submit() {
  const thisTry = ++tries;
  const waiting = (sentence) => thisTry === tries && (setText(text, sentence), true);
  showLines([...game.lines, ...drawn], false);
  enter("waiting", gettext("Checking…"), opening[1]);
  const reply = await ask(exercise.dataset.try, { lines: encode(drawn) }, waiting);
  if (thisTry !== tries) return;
  if (reply.refusal) return enter("failed", gettext("That could not be checked"), reply.refusal);
  enter(reply.state, reply.heading, reply.text);
  Object.assign(document.getElementById("progress"), { textContent: reply.progress ?? "", hidden: !reply.progress });
  playOut(reply.lines, game.lines.length + drawn.length);
}

onPick((line) => {
  if (!["new", "taking"].includes(exercise.dataset.state) || board.drawn().has(line)) return;
  drawn.push(line);
  if (showLines([...game.lines, ...drawn]).turn !== solver) return submit();
  enter("taking", gettext("Box! Draw again"), opening[1]);
  setText(speech, board.score().map((boxes, seat) => `${game.names[seat]} ${boxes}`).join(", "));
});
again.addEventListener("click", () => {
  forget();
  showLines(game.lines);
  enter("new", ...opening);
});
answer.addEventListener("click", () => {
  forget();
  submit();
});
