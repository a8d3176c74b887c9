// @ts-check
// A tournament's page: the server sends each part as it changes, and opens a waiting player's board.
/* global Idiomorph */
import { localiseTimes } from "./times.js";

const ownCard = () => document.getElementById("own-card")?.dataset;
let isLeaving = false;

/** @param {string} html */
function show(html) {
  const part = new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
  if (!(part instanceof HTMLElement) || isLeaving) return;
  const shown = document.getElementById(part.id);
  if (!shown) return leaveFor(location.pathname); // they have joined in another tab
  // Only a page that was waiting is sent on: one opened during a match may be there to leave it.
  if (part.dataset.board && "waits" in shown.dataset) return leaveFor(part.dataset.board);
  if (part.dataset.board && shown.dataset.board && part.dataset.board !== shown.dataset.board) return leaveFor(part.dataset.board);
  part.querySelector(`#entrant${ownCard()?.entrant}`)?.classList.add("own");
  Idiomorph.morph(shown, part);
  localiseTimes();
}

/** @param {string} address */
function leaveFor(address) {
  isLeaving = true;
  location.assign(address);
}

document.addEventListener("live:html", (event) => show(/** @type {CustomEvent<string>} */ (event).detail));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
// Reloading during a match must not lead straight back to the board.
if (location.search) history.replaceState(null, "", location.pathname);
