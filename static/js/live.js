// @ts-check
// The page's own socket, for everything but a board.
//
// A part with `data-follows` gets a "news" event when it is out of date: see `follows` among the
// template tags. Other frames go to the document as "live:calls" and "live:html".
import { reloadSoon, Socket } from "./socket.js";

const RETRY_MS = 3000;
// A tournament's page has a socket that also says who is looking at it.
const ownPath = /** @type {HTMLElement | null} */ (document.querySelector("[data-page-socket]"))?.dataset.pageSocket;

/** @typedef {{isStale: boolean, restsUntil: number, timer?: ReturnType<typeof setTimeout>, expiry?: ReturnType<typeof setTimeout>}} Pace */
/** @type {Map<string, Pace>} */
const paces = new Map();
/** @type {Socket | undefined} */
let socket;
let followed = "";

function parts() {
  const marked = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-follows]"));
  return [...marked].filter((part) => part.dataset.follows && (!("ifShown" in part.dataset) || part.offsetParent));
}

/** @param {string} id */
function paceOf(id) {
  const pace = paces.get(id) ?? { isStale: false, restsUntil: 0 };
  paces.set(id, pace);
  return pace;
}

/** @param {string} id */
function tell(id) {
  const part = document.getElementById(id);
  const pace = paceOf(id);
  clearTimeout(pace.timer);
  pace.isStale = Boolean(part?.dataset.follows);
  if (!part || !pace.isStale || (document.hidden && !("unseenToo" in part.dataset))) return;
  // News that comes during a request may be missing from its answer.
  const wait = Math.max(pace.restsUntil - performance.now(), part.matches(".htmx-request") ? 100 : 0);
  if (wait > 0) {
    pace.timer = setTimeout(() => tell(id), wait);
    return;
  }
  pace.isStale = false;
  pace.restsUntil = performance.now() + 1000 * Number(part.dataset.rest ?? 0);
  part.dispatchEvent(new CustomEvent("news"));
}

/** Call this when a part could not be fetched. @param {HTMLElement} part */
export function retry(part) {
  paceOf(part.id).restsUntil = performance.now() + RETRY_MS;
  tell(part.id);
}

/** Call this after changing a `data-follows` by hand. @param {boolean} [connectAnyway] */
export function follow(connectAnyway) {
  const tickets = Object.fromEntries(parts().map((part) => [part.id, part.dataset.follows]));
  if (connectAnyway || ownPath || parts().length) socket ??= connect();
  if (JSON.stringify(tickets) !== followed && socket?.send({ follow: tickets })) followed = JSON.stringify(tickets);
}

function setExpiries() {
  for (const part of parts()) {
    const pace = paceOf(part.id);
    clearTimeout(pace.expiry);
    if (part.dataset.freshFor) pace.expiry = setTimeout(() => tell(part.id), 1000 * Number(part.dataset.freshFor));
  }
}

function reportSight() {
  socket?.send({ away: document.hidden });
}

/** @param {string} name @param {unknown} [detail] */
function announce(name, detail) {
  document.dispatchEvent(new CustomEvent(`live:${name}`, { detail }));
}

function connect() {
  return new Socket(ownPath ?? "/ws/page/", Boolean(ownPath), {
    onOpen() {
      followed = "";
      follow();
      reportSight();
    },
    onFrame(text) {
      if (text.startsWith("[")) announce("calls", JSON.parse(text));
      else if (text.startsWith("{")) JSON.parse(text).changed.forEach(tell);
      else announce("html", text);
    },
    onGone() {
      // Any other page may hold a form that is half filled in.
      if (ownPath) return reloadSoon();
      announce("signed-out");
      socket?.reopenSoon();
    },
  });
}

document.addEventListener("visibilitychange", () => {
  reportSight();
  for (const [id, { isStale }] of paces) if (isStale) tell(id);
});
document.addEventListener("htmx:afterSettle", () => {
  follow();
  setExpiries();
});
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, (event) => {
    const { elt, xhr } = /** @type {CustomEvent} */ (event).detail;
    const mayPass = xhr.status < 400 || xhr.status === 429 || xhr.status >= 500;
    if (elt.dataset.follows && mayPass) retry(elt);
  });
}
// By then htmx listens for news.
addEventListener("DOMContentLoaded", () => {
  follow();
  setExpiries();
});
