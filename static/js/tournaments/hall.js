// @ts-check
// A tournament's page: the server sends each part as it changes, and opens a waiting player's board.
/* global Idiomorph */
import { Socket } from "../match/socket.js";
import { localiseTimes } from "./times.js";

const LOOKING_EVERY_MS = 2500;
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

const path = document.getElementById("hall")?.dataset.socket;
if (path) {
  const socket = new Socket(path, { onFrame: show, onLost() {} });
  const look = () => document.hidden || socket.send({ looking: true });
  setInterval(look, LOOKING_EVERY_MS);
  document.addEventListener("visibilitychange", look);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
// Reloading during a match must not lead straight back to the board.
if (location.search) history.replaceState(null, "", location.pathname);
