// The analysis board. Its whole state is in its address.
import { onPick } from "../picker.js";
import { fill, gettext, setText } from "../words.js";
import { encode } from "./ask.js";
import { Branches } from "./branches.js";
import { listMoves, onMovePicked } from "./moves.js";
import { aboveTheWorst, fetchShapes, form, learnValues, positionFields, shapesSwitch, showShapes, showTurn, showValues, valuesSwitch } from "./overlay.js";
import { board, game, showLines } from "./sandbox.js";
import { offerToThink } from "./think.js";

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };
const SETTLE_MS = 120;
const byId = (id) => document.getElementById(id);
const slider = document.querySelector("#stepper input");
const branches = new Branches(game);
let timer;

function show() {
  const { movers } = board.paint(branches.lines, game);
  const { turn } = showLines(branches.shown);
  listMoves(branches.lines.map((line) => board.name(line)), movers, branches.ply);
  // Here a drawn line can be pressed, to rub it out.
  for (const line of branches.shown) board.lines[line].removeAttribute("aria-disabled");
  const name = game.names[turn];
  setText(byId("heading"), name ? fill(gettext("%(name)s to move"), { name }) : gettext("Every line is drawn"));
  slider.max = branches.lines.length;
  slider.value = branches.ply;
  form.elements.lines.value = encode(branches.shown);
  byId("again").disabled = !name;
  listBranches();
  showShapes(board, null);
  fetchShapes(board, branches.shown);
  const lines = branches.shown;
  offerToThink(name && { fields: positionFields(lines), tell: (answer) => learnValues(lines, answer) });
  tell({ outlook: valuesSwitch.checked ? gettext("Thinking…") : "" });
  showValues(board, branches.shown, tell);
  clearTimeout(timer);
  timer = setTimeout(settle, SETTLE_MS);
}

function tell({ outlook, refusal, certainty = "", control = "", values = [], proved }) {
  if (proved) offerToThink();
  const best = aboveTheWorst(values).filter(({ text }) => text === values[0].text);
  showTurn(board, best.map(({ line }) => line), false);
  setText(byId("text"), refusal ?? outlook);
  setText(byId("certainty"), certainty);
  setText(byId("control"), control);
}

function settle() {
  const address = new URLSearchParams({ ...positionFields(branches.lines), ply: branches.ply });
  for (const other of branches.others) address.append("other", encode(other));
  history.replaceState(null, "", `?${address}`);
}

function listBranches() {
  const rows = branches.others.map((lines) => {
    const fork = branches.forkOf(lines);
    const words = { ply: fork + 1, line: board.name(lines[fork]) };
    const wording = gettext("Back to %(line)s as line %(ply)s");
    const button = Object.assign(document.createElement("button"), { className: "link whole-row", textContent: fill(wording, words) });
    button.addEventListener("click", () => {
      branches.follow(lines, fork + 1);
      show();
      slider.focus({ preventScroll: true });
    });
    const row = document.createElement("li");
    row.append(button);
    return row;
  });
  byId("branches").replaceChildren(...rows);
  byId("branches").hidden = !rows.length;
}

function go(ply) {
  branches.go(ply);
  show();
}

const step = (name) => go({ first: 0, back: branches.ply - 1, forward: branches.ply + 1, last: Infinity }[name]);

onPick((line) => {
  if (branches.shown.includes(line)) branches.erase(line);
  else if (!board.drawn().has(line)) branches.draw(line);
  show();
});
onMovePicked(go);
document.querySelector("[data-step=play]").remove();
for (const button of document.querySelectorAll("[data-step]")) button.addEventListener("click", () => step(button.dataset.step));
slider.addEventListener("input", () => go(Number(slider.value)));
document.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.altKey || event.metaKey || event.target.closest("input, select, textarea, #board")) return;
  event.preventDefault();
  step(KEYS[event.key]);
});
byId("swap").addEventListener("click", () => {
  form.elements.first.value = game.first = 1 - game.first;
  show();
});
byId("think-longer").addEventListener("click", () => {
  if (!valuesSwitch.checked) valuesSwitch.click();
});
for (const box of [shapesSwitch, valuesSwitch]) box.addEventListener("change", show);
show();
