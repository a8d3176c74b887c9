import "./table-size.js";
import "./options-summary.js";
import { fill, gettext, setText } from "./words.js";

const form = document.getElementById("play");

function describe() {
  const [rows, cols] = ["rows", "cols"].map((name) => Number(form.elements[name].value));
  const size = fill(gettext("%(boxes)s boxes (%(dots)s dots)"), { boxes: `${rows}×${cols}`, dots: `${rows + 1}×${cols + 1}` });
  const ties = (rows * cols) % 2 ? gettext("%(size)s: no ties.") : gettext("%(size)s: a round can tie.");
  const level = form.querySelector("[name=level]:checked");
  const names = [...form.querySelectorAll("#local-names input:enabled")].map((field) => field.value.trim());
  setText(document.getElementById("size-note"), fill(ties, { size }));
  setText(document.getElementById("chosen-level"), level?.parentElement.querySelector("b").textContent ?? "");
  const quick = document.getElementById("quick-note");
  const isStandard = form.elements.start.value !== "quick" && !/\+|own/.test(form.elements.turn_seconds.value);
  setText(quick, isStandard ? quick.dataset.standardNote : quick.dataset.otherNote);
  setText(document.getElementById("level-note"), level?.dataset.note ?? "");
  setText(document.getElementById("chosen-names"), names.filter(Boolean).map((name) => `· ${name}`).join(" "));
}

form.addEventListener("change", describe);
addEventListener("pageshow", describe);
describe();

// Enter would press the form's first button, not the one these fields belong to.
for (const [fields, mode] of [["#local-names", "local"], [".levels", "computer"]]) {
  form.querySelector(fields).addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit(form.querySelector(`button[value=${mode}]`));
  });
}
