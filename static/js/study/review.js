// The review: the stepper's board, with what templates/study/findings.html says about each line.
import { startStepper } from "../stepper.js";
import { gettext, setText } from "../words.js";
import { encode } from "./ask.js";
import { form, shapesSwitch, showShapes, showValues, valuesSwitch } from "./overlay.js";

const byId = (id) => document.getElementById(id);
const shapes = JSON.parse(byId("shapes-by-ply").textContent);
const findings = () => byId("findings").dataset;
const mistakes = () => [...document.querySelectorAll("#mistakes a")];
// Until the visitor chooses a line, the page follows the turning point.
const hasChosen = () => new URLSearchParams(location.search).has("ply");
let frames = JSON.parse(findings().frames);
let shown;

const { board, record, jump, repaint } = startStepper(({ ply, sentence }) => {
  const frame = frames[ply] ?? { heading: gettext("Not reviewed yet") };
  setText(byId("line"), sentence);
  for (const part of ["heading", "text", "best", "played", "certainty", "control"]) setText(byId(part), frame[part] ?? "");
  board.lines.forEach((element, line) => {
    element.classList.toggle("last", line === record.lines[ply - 1]);
    element.classList.toggle("suggested", line === frame.better);
  });
  showShapes(board, shapes[ply]);
  showValues(board, record.lines.slice(0, ply), ({ refusal }) => refusal && setText(byId("top-lines"), refusal));
  for (const link of mistakes()) link.ariaCurrent = Number(link.dataset.ply) === ply ? "step" : null;
  byId("cursor").setAttribute("transform", `translate(${(byId("graph").viewBox.baseVal.width * ply) / (record.lines.length || 1)})`);
  byId("next-mistake").disabled = !mistakes().length;
  // Trying again begins just before the line on show.
  form.elements.lines.value = encode(record.lines.slice(0, Math.max(0, ply - 1)));
  const analysis = new URL(byId("analyse").href);
  analysis.searchParams.set("ply", ply);
  byId("analyse").href = analysis;
  shown = ply;
});

document.addEventListener("htmx:afterSettle", () => {
  frames = JSON.parse(findings().frames);
  const turningPly = Number(findings().turningPly);
  if (turningPly && !hasChosen()) jump(turningPly);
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

for (const box of [shapesSwitch, valuesSwitch]) box.addEventListener("change", repaint);
