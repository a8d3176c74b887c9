// @ts-check
// "Think longer": drives templates/study/think.html. The server goes on if the visitor does.
import { follow } from "../live.js";
import { setText } from "../words.js";
import { ask } from "./ask.js";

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

/** @param {Subject} own @param {Record<string, string>} [more] */
async function look(own, more) {
  const answer = await ask(panel.dataset.address, { ...own.fields, ...more });
  if (followed !== own) return;
  setText(report, answer.refusal ?? answer.report);
  bar.value = answer.progress ?? 0;
  bar.hidden = !answer.thinking;
  if (answer.values) own.tell(answer);
  if (!answer.thinking) followed = undefined;
  panel.dataset.follows = answer.follows ?? "";
  follow();
}

button.addEventListener("click", () => {
  if (subject && subject !== followed) look((followed = subject), { begin: "" });
});
panel.addEventListener("news", () => followed && look(followed));
