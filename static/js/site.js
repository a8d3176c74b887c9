// Behaviour that any page can ask for with an attribute.
import "./confirm.js";
import "./settling.js";
import { repeatWhileHeld } from "./holding.js";
import { notify } from "./notice.js";
import { gettext } from "./words.js";

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP, as on a home network, has no clipboard API.
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
    const focused = document.activeElement;
    focused.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused.focus();
    if (!copied) return notify(text);
  }
  notify(gettext("Copied."));
}

function share(url) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) navigator.share({ url }).catch(() => {});
  else copy(url);
}

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".dropdown[open]")) menu.open = menu.contains(target);
  const button = target.closest("button");
  if (!button) return;
  const asks = button.dataset;
  if (asks.copy) copy(asks.copy);
  if ("share" in asks) share(button.closest("[data-link]")?.dataset.link ?? location.href);
  if (asks.shareSheet) navigator.share({ url: asks.shareSheet }).catch(() => {});
  if (asks.opens) document.getElementById(asks.opens).showModal();
  if ("closes" in asks) button.closest("dialog").close();
});

// A part that updates itself fails quietly and tries again; something a person pressed says so.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.requestConfig.verb !== "get") notify(gettext("That did not go through. Check your connection, or reload the page."));
  });
}

document.querySelectorAll("[data-step=back], [data-step=forward]").forEach(repeatWhileHeld);
for (const button of document.querySelectorAll("[data-share-sheet]")) button.hidden = !navigator.share;

for (const link of document.querySelectorAll("#menu a")) {
  if (link.pathname === location.pathname) link.setAttribute("aria-current", "page");
}
