import { fill, gettext, ngettext, setText } from "./words.js";

const form = document.getElementById("play");

function describe() {
  const [rows, cols, points] = ["rows", "cols", "rounds_to_win"].map((name) => Number(form.elements[name].value));
  const size = fill(gettext("%(boxes)s boxes (%(dots)s dots)"), { boxes: `${rows}×${cols}`, dots: `${rows + 1}×${cols + 1}` });
  const ties = (rows * cols) % 2 ? gettext("%(size)s: no ties.") : gettext("%(size)s: a round can tie.");
  const goal = fill(ngettext("first to %(points)s point", "first to %(points)s points", points), { points });
  setText(document.getElementById("size-note"), fill(ties, { size }));
  setText(document.getElementById("chosen-options"), `· ${size} · ${goal}`);
  setText(document.getElementById("chosen-level"), form.querySelector("[name=level]:checked + b")?.textContent ?? "");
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
