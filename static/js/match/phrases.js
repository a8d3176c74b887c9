// @ts-check
// What someone says appears at their seat, or for a watcher, above the players.
const SHOWN_MS = 4000;

/** @param {string} name */
const isolated = (name) => Object.assign(document.createElement("bdi"), { textContent: name });

/** The server has put the latest one into #phrase, where a screen reader finds it. */
export function showPhrase() {
  const said = /** @type {HTMLElement} */ (document.querySelector("#phrase p"));
  const { seat, name = "" } = said.dataset;
  const place = /** @type {HTMLElement} */ (document.getElementById(seat ? `player${seat}` : "terms"));
  const bubble = Object.assign(document.createElement("b"), { className: "bubble", textContent: said.textContent });
  bubble.setAttribute("aria-hidden", "true");
  if (!seat) bubble.prepend(isolated(name));
  said.prepend(isolated(place.dataset.name ?? name), ": ");
  place.querySelector(".bubble")?.remove();
  place.append(bubble);
  setTimeout(() => bubble.remove(), SHOWN_MS);
}
