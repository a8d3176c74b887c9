// @ts-check
// "Think longer": drives templates/study/think.html. The server goes on if the visitor does.
import { setText } from "../words.js";
import { ask } from "./ask.js";

const POLL_MS = 1000;
const panel = /** @type {HTMLElement} */ (document.getElementById("think"));
const button = /** @type {HTMLButtonElement} */ (panel.querySelector("button"));
const bar = /** @type {HTMLProgressElement} */ (panel.querySelector("progress"));
const report = /** @type {HTMLElement} */ (document.getElementById("think-report"));
const invitation = report.textContent;

/** @typedef {{fields: Record<string, string>, tell: (answer: any) => void}} Subject */
/** @type {Subject | undefined} */
let subject;
/** @type {Subject | undefined} */
let followed;

/**
 * Makes the button think about this position, or about none.
 * @param {Subject} [next]
 */
export function offerToThink(next) {
  if (JSON.stringify(next?.fields) === JSON.stringify(subject?.fields)) return;
  subject = next;
  button.disabled = !next;
  if (!next && followed) return;
  followed = undefined;
  bar.hidden = true;
  setText(report, invitation);
}

button.addEventListener("click", async () => {
  const own = subject;
  if (!own || own === followed) return;
  followed = own;
  for (let begin = true; followed === own; begin = false) {
    const answer = await ask(panel.dataset.address, begin ? { ...own.fields, begin: "" } : own.fields);
    if (followed !== own) return;
    setText(report, answer.refusal ?? answer.report);
    bar.value = answer.progress ?? 0;
    bar.hidden = !answer.thinking;
    if (answer.values) own.tell(answer);
    if (!answer.thinking) break;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  if (followed === own) followed = undefined;
});
