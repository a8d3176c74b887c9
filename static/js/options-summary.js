// @ts-check
// Options sit behind a disclosure, whose summary names everything that is not standard.
import { fill, gettext, ngettext, setText } from "./words.js";

/** @param {HTMLSelectElement | HTMLInputElement} field */
function departure(field) {
  const { standard, summary = "%(choice)s" } = field.dataset;
  if (field.disabled) return "";
  if (field instanceof HTMLInputElement) return field.checked ? summary : "";
  // A choice may explain itself after a colon.
  const [choice] = field.selectedOptions[0].text.split(":");
  const own = field.value === "own" ? [...(field.nextElementSibling?.querySelectorAll("input") ?? [])] : [];
  return field.value === standard ? "" : `${fill(summary, { choice })} ${own.map((part) => part.value).join("+")}`.trim();
}

/** @param {Element} details */
function summarise(details) {
  const fields = /** @type {NodeListOf<HTMLSelectElement | HTMLInputElement>} */ (details.querySelectorAll("[data-standard]"));
  const [rows, cols, points] = ["rows", "cols", "rounds_to_win"].map((name) => Number([...fields].find((field) => field.name === name)?.value));
  const parts = [
    fill(gettext("%(boxes)s boxes"), { boxes: `${rows}×${cols}` }),
    fill(ngettext("first to %(points)s point", "first to %(points)s points", points), { points }),
    ...[...fields].filter((field) => !["rows", "cols", "rounds_to_win"].includes(field.name)).map(departure),
  ];
  setText(details.querySelector("summary span"), parts.filter(Boolean).map((part) => `· ${part}`).join(" "));
}

const summariseAll = () => document.querySelectorAll("details[data-options]").forEach(summarise);
document.addEventListener("change", summariseAll);
addEventListener("pageshow", summariseAll);
summariseAll();
