// The review: the stepper's board, with what templates/study/findings.html says about each line.
import { startStepper } from "../stepper.js";
import { fill, gettext, setText } from "../words.js";
import { encode } from "./ask.js";
import { fetchShapes, form, learnValues, positionFields, shapesSwitch, showShapes, showTurn, showValues, valuesSwitch } from "./overlay.js";
import { offerToThink } from "./think.js";

const byId = (id) => document.getElementById(id);
// Empty for a long round, whose shapes are fetched as they are needed.
const shapes = JSON.parse(byId("shapes-by-ply").textContent);
const findings = () => byId("findings").dataset;
const mistakes = () => [...document.querySelectorAll("#mistakes a")];
// Until the visitor chooses a line, the page follows the one that matters most to them.
const hasChosen = () => new URLSearchParams(location.search).has("ply");
let frames = JSON.parse(byId("frames").textContent);
let shown;

const { board, record, jump, repaint } = startStepper(({ ply, movers, turn, sentence }) => {
  const frame = frames[ply] ?? { heading: gettext("Not reviewed yet") };
  const lines = record.lines.slice(0, ply);
  setText(byId("line"), sentence);
  for (const part of ["heading", "text", "best", "played", "certainty", "control"]) setText(byId(part), frame[part] ?? "");
  board.lines.forEach((element, line) => element.classList.toggle("last", line === lines.at(-1)));
  showTurn(board, frame.turn ?? []);
  showShapes(board, shapes[ply]);
  if (!shapes[ply]) fetchShapes(board, lines);
  showValues(board, lines, ({ refusal }) => refusal && setText(byId("top-lines"), refusal));
  for (const link of document.querySelectorAll("#findings a[data-ply]")) link.ariaCurrent = Number(link.dataset.ply) === ply ? "step" : null;
  byId("cursor").setAttribute("transform", `translate(${(byId("graph").viewBox.baseVal.width * ply) / (record.lines.length || 1)})`);
  byId("next-mistake").disabled = !mistakes().length;
  offerToTry(lines.slice(0, -1), movers.at(-1) ?? turn);
  offerToProve(frame.unproved);
  const analysis = new URL(byId("analyse").href);
  analysis.searchParams.set("ply", ply);
  byId("analyse").href = analysis;
  shown = ply;
});

// Trying again begins just before the line on show, in the place of whoever drew it.
function offerToTry(lines, seat) {
  const hasChoice = board.lines.length - board.drawn('[data-drawn="border"]').size - lines.length > 1;
  const wording = String(seat) === findings().ownSeat
    ? gettext("You play your own side from line %(ply)s, against Master.")
    : gettext("You play %(name)s’s side from line %(ply)s, against Master.");
  const words = { ply: lines.length + 1, name: record.drawers[lines.length] ?? record.names[seat] };
  form.elements.lines.value = encode(lines);
  byId("again").disabled = !hasChoice;
  setText(byId("whose-side"), hasChoice ? fill(wording, words) : gettext("Go back to a line that left a choice."));
}

// `ply` is the position that keeps the line on show from being proved, if any does.
function offerToProve(ply) {
  byId("think").hidden = !("improvable" in findings());
  if (ply === undefined) return offerToThink();
  const lines = record.lines.slice(0, ply);
  const fields = { ...positionFields(lines), source: form.elements.source.value, round: findings().round };
  let certainty;
  offerToThink({
    fields,
    tell(answer) {
      learnValues(lines, answer);
      if (answer.certainty !== certainty) htmx.ajax("GET", findings().address, { target: "#findings", swap: "morph" });
      certainty = answer.certainty;
    },
  });
}

document.addEventListener("htmx:afterSettle", () => {
  frames = JSON.parse(byId("frames").textContent);
  const focusPly = Number(findings().focusPly);
  if (focusPly && !hasChosen()) repaint(focusPly);
  else repaint();
});

byId("next-mistake").addEventListener("click", () => {
  const plies = mistakes().map((link) => Number(link.dataset.ply));
  jump(plies.find((ply) => ply > shown) ?? plies[0]);
});

document.addEventListener("click", ({ target, clientX }) => {
  const area = target.closest("#graph")?.getBoundingClientRect();
  if (area) jump(Math.round(((clientX - area.left) / area.width) * record.lines.length));
});

for (const box of [shapesSwitch, valuesSwitch]) box.addEventListener("change", () => repaint());
