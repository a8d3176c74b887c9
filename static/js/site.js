// Behaviour that any page can ask for with an attribute.
import "./confirm.js";
import "./dialogs.js";
import "./pressed.js";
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
    (document.querySelector("dialog[open]") ?? document.body).append(field);
    field.focus({ preventScroll: true });
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused.focus();
    if (!copied) return notify(text);
  }
  notify(gettext("Copied."));
}

const hasShareSheet = () => navigator.share && matchMedia("(pointer: coarse)").matches;

function share(url) {
  if (hasShareSheet()) navigator.share({ url }).catch(() => {});
  else copy(url);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const asks = button.dataset;
  if (asks.copy) copy(asks.copy);
  if ("share" in asks) share(asks.share || location.href);
});

// A part that updates itself fails quietly and tries again; something a person pressed says so.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.requestConfig.verb !== "get") notify(gettext("That did not go through. Check your connection, or reload the page."));
    if (detail.elt.type === "checkbox") detail.elt.checked = !detail.elt.checked;
  });
}

document.querySelectorAll("[data-step=back], [data-step=forward]").forEach(repeatWhileHeld);
for (const button of document.querySelectorAll("[data-or-copy]")) {
  if (!hasShareSheet()) button.textContent = button.dataset.orCopy;
}
