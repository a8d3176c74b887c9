// @ts-check
// A button with `data-confirm` asks that question before it acts.
import { gettext } from "./words.js";

/** @type {HTMLButtonElement | null} */
let confirmed = null;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Node[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {HTMLButtonElement} button */
function ask(button) {
  const words = button.dataset.confirm;
  const yes = make("button", { className: "danger", textContent: button.textContent?.trim() });
  const no = make("button", { className: "primary", textContent: gettext("Cancel"), autofocus: true });
  const question = make("p", { id: "question", textContent: words });
  const form = make("form", { method: "dialog", className: "stack" }, question, make("div", { className: "buttons" }, yes, no));
  const dialog = make("dialog", { className: "question" }, form);
  dialog.setAttribute("aria-labelledby", question.id);
  dialog.addEventListener("close", () => dialog.remove());
  yes.addEventListener("click", () => {
    // A part that updates itself may have replaced the button, or given it to someone else.
    const twins = [button, ...document.querySelectorAll("button")].filter((one) => one.isConnected && one.dataset.confirm === words);
    confirmed = twins[0] === button || twins.length === 1 ? twins[0] : null;
    confirmed?.click();
    confirmed = null;
  });
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("button[data-confirm]");
  if (!(button instanceof HTMLButtonElement) || button === confirmed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  ask(button);
}, true);
