// Keeps the challenge banner up to date. The socket only says which invitations wait.
import { follow } from "../live.js";

const banner = document.getElementById("banner");
const putOff = new Set(sessionStorage.getItem("put-off")?.split(" "));

function hidePutOff() {
  for (const invitation of banner.querySelectorAll(".invited")) invitation.hidden = putOff.has(invitation.id);
}

document.addEventListener("live:calls", ({ detail: codes }) => {
  const isShown = codes.join(" ") === banner.firstElementChild.dataset.codes;
  if (isShown && !banner.matches(".htmx-request")) return;
  htmx.ajax("GET", banner.dataset.source, { source: banner, target: "#invitations", swap: "morph" });
});
document.addEventListener("live:signed-out", () => banner.remove());

banner.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-later]")) return;
  putOff.add(target.closest(".invited").id);
  sessionStorage.setItem("put-off", [...putOff].join(" "));
  hidePutOff();
});
banner.addEventListener("htmx:afterSwap", hidePutOff);
hidePutOff();
follow(true);
