// @ts-check
// The home page's choices that depend on how many play.
const form = /** @type {HTMLFormElement} */ (document.getElementById("play"));
const field = (/** @type {string} */ name) => /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));
const levels = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=level]")]);

/** @param {HTMLSelectElement} control @param {boolean} isOffered */
function offer(control, isOffered) {
  control.disabled = !isOffered;
  control.closest(".field")?.toggleAttribute("hidden", !isOffered);
}

function fit() {
  const seats = Number(field("seat_count").value);
  const computers = field("computers");
  for (const option of computers.options) option.disabled = Number(option.value) > seats - 2;
  if (computers.selectedOptions[0].disabled) computers.value = String(seats - 2);
  offer(computers, seats > 2);
  if (field("rated")) offer(field("rated"), seats === 2);
  for (const seat of [2, 3]) offer(field(`name${seat}`), seat < seats - Number(computers.value));
  for (const level of levels) level.disabled = seats > 2 && "forTwo" in level.dataset;
  const strongest = levels.findLast((level) => !level.disabled);
  if (strongest && levels.some((level) => level.checked && level.disabled)) strongest.checked = true;
  form.classList.toggle("crowded", seats > 2);
}

// Three or four play one round, unless the points have been chosen.
field("seat_count").addEventListener("change", () => {
  const [before, now] = [form.classList.contains("crowded"), field("seat_count").value !== "2"].map((isCrowded) => (isCrowded ? "1" : "3"));
  if (field("rounds_to_win").value === before) field("rounds_to_win").value = now;
});
form.addEventListener("change", fit);
addEventListener("pageshow", fit);
fit();
