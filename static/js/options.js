// @ts-check
// Forms of options. A radio button with `data-sets` is a preset for other fields, and a part with
// `data-if` is offered only for some choices: "mode=local seat_count=3|4", with commas for "or".
/** @param {HTMLFormElement} form @param {string} name */
const field = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @param {ParentNode} parent @param {string} selector */
const inputs = (parent, selector) => /** @type {HTMLInputElement[]} */ ([...parent.querySelectorAll(selector)]);
/** @param {HTMLInputElement} preset */
const valuesOf = (preset) => [...new URLSearchParams(preset.dataset.sets)];

/** @param {HTMLFormElement} form @param {string} condition */
function holds(form, condition) {
  return condition.split(", ").some((terms) => terms.split(" ").every((term) => {
    const [name, values] = term.split("=");
    return values.split("|").includes(field(form, name).value);
  }));
}

/** @param {HTMLFormElement} form */
function fit(form) {
  for (const part of inputs(form, "[data-if]")) {
    part.hidden = !holds(form, part.dataset.if ?? "");
    for (const box of inputs(part, "[type=checkbox]")) box.disabled = part.hidden;
    if (!(part.hidden && part.matches("label:has(:checked)") && part.parentElement)) continue;
    const offered = inputs(part.parentElement, "input").filter(({ parentElement: label }) => !label?.dataset.if || holds(form, label.dataset.if));
    offered[offered.length - 1].checked = true;
  }
}

function begin() {
  for (const form of document.forms) {
    for (const preset of inputs(form, "[data-sets]")) {
      if (valuesOf(preset).every(([name, value]) => field(form, name).value === value)) preset.checked = true;
    }
    form.dataset.seats = field(form, "seat_count")?.value;
    fit(form);
  }
}

// Before the form's own listeners, which read what this sets.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.form)) return;
  const { form } = target;
  for (const [name, value] of valuesOf(target)) field(form, name).value = value;
  if (target.name === "seat_count") {
    // Three or four play one round, unless the points have been chosen.
    const [before, now] = [form.dataset.seats, target.value].map((seats) => (seats === "2" ? "3" : "1"));
    if (field(form, "rounds_to_win").value === before) field(form, "rounds_to_win").value = now;
    form.dataset.seats = target.value;
  }
  fit(form);
}, true);
addEventListener("pageshow", begin);
begin();
