// @ts-check
// The list of lines beside the analysis board.
const list = /** @type {HTMLElement} */ (document.getElementById("moves"));

/**
 * @param {string[]} names Each line's name, in order.
 * @param {number[]} movers The seat that drew each.
 * @param {number} shown How many are on the board.
 */
export function listMoves(names, movers, shown) {
  while (list.children.length > names.length) list.lastElementChild?.remove();
  names.forEach((name, index) => {
    // Buttons are reused, so that the one just pressed keeps the focus.
    const button = list.children[index]?.querySelector("button") ?? addButton(index + 1);
    button.className = `seat${movers[index]}`;
    button.textContent = `${index + 1}. ${name}`;
    button.ariaCurrent = index + 1 === shown ? "step" : null;
    if (index + 1 === shown) list.scrollTop = button.offsetTop - list.clientHeight / 2;
  });
  list.hidden = !names.length;
}

/** @param {number} ply */
function addButton(ply) {
  const button = Object.assign(document.createElement("button"), { type: "button" });
  Object.assign(button.dataset, { ply, repeats: "" });
  list.appendChild(document.createElement("li")).append(button);
  return button;
}

/** @param {(ply: number) => void} go */
export function onMovePicked(go) {
  list.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) go(Number(target.dataset.ply));
  });
}
