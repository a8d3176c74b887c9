// @ts-check
// Sheets: `data-opens` names one, and `data-closes` or a press outside puts it away.
/** @param {string} id */
function open(id) {
  const dialog = document.getElementById(id);
  if (!(dialog instanceof HTMLDialogElement)) return;
  closeAll();
  dialog.dispatchEvent(new Event("opening"));
  dialog.showModal();
}

function closeAll() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {MouseEvent} event */
function isOutside({ target, clientX: x, clientY: y }) {
  if (!(target instanceof HTMLDialogElement)) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

// Selecting a field's text may end outside the sheet.
let beganOutside = false;
document.addEventListener("pointerdown", (event) => (beganOutside = isOutside(event)));
document.addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (button?.dataset.opens) open(button.dataset.opens);
  else if (button && "closes" in button.dataset) button.closest("dialog")?.close();
  else if (beganOutside && isOutside(event)) /** @type {HTMLDialogElement} */ (event.target).close();
});
addEventListener("pageshow", ({ persisted }) => persisted && closeAll());

const refused = document.querySelector("dialog[data-opens-at-once]");
if (refused) open(refused.id);
