// Keeps the challenge banner up to date. The socket only says which invitations wait.
import { siteIsUp } from "../site-is-up.js";

const SIGNED_OUT = 4401;
const LONGEST_RETRY_MS = 5000;
const banner = document.getElementById("banner");
const putOff = new Set(sessionStorage.getItem("put-off")?.split(" "));
let failures = 0;

function hidePutOff() {
  for (const invitation of banner.querySelectorAll(".invited")) invitation.hidden = putOff.has(invitation.id);
}

function connect() {
  const socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws/inbox/`);
  socket.onmessage = ({ data }) => {
    failures = 0;
    const isShown = JSON.parse(data).join(" ") === banner.firstElementChild.dataset.codes;
    if (isShown && !banner.matches(".htmx-request")) return;
    htmx.ajax("GET", banner.dataset.source, { source: banner, target: "#invitations", swap: "morph" });
  };
  socket.onclose = ({ code }) => {
    if (code === SIGNED_OUT) return banner.remove();
    connectLater();
  };
  // An open socket would keep the page out of the browser's back-and-forward cache.
  addEventListener("pagehide", () => socket.close(), { once: true });
}

function connectLater() {
  const wait = Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS) * (1 + Math.random());
  setTimeout(async () => ((await siteIsUp()) ? connect() : connectLater()), wait);
}

banner.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-later]")) return;
  putOff.add(target.closest(".invited").id);
  sessionStorage.setItem("put-off", [...putOff].join(" "));
  hidePutOff();
});
banner.addEventListener("htmx:afterSwap", hidePutOff);
hidePutOff();
connect();
