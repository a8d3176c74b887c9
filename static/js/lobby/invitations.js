// Keeps the call in the masthead up to date. The socket only says which calls wait.
import { follow } from "../live.js";

const banner = document.getElementById("banner");

document.addEventListener("live:calls", ({ detail: calls }) => {
  const { codes, shown } = banner.firstElementChild.dataset;
  if (calls.join(" ") === codes && !banner.matches(".htmx-request")) return;
  htmx.ajax("GET", banner.dataset.source, { source: banner, target: "#invitations", swap: "morph", values: { had: shown } });
});
document.addEventListener("live:signed-out", () => banner.remove());

follow(true);
