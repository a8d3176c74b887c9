// @ts-check
// The resign dialog takes note of the table as it opens, so that a slow press cannot resign the next round.
/** @param {{round: number, turn: number} | null} state */
export function prepareResigning(state) {
  const form = /** @type {HTMLFormElement} */ (document.querySelector("#resign form"));
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
  const [round, seat] = [field("round"), field("seat")];
  if (round) round.value = String(state?.round ?? "");
  // On one device the mover is the likeliest. Between rounds nobody is, so someone must be chosen.
  for (const choice of form.querySelectorAll("input[type=radio]")) {
    if (choice instanceof HTMLInputElement) choice.checked = choice.value === String(state?.turn);
  }
  const allow = () => form.querySelectorAll("[hx-post]").forEach((button) => button.toggleAttribute("hidden", seat?.value === "" || (!state && button.id === "resign-round")));
  form.onchange = allow;
  allow();
}
