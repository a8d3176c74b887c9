import { startStepper } from "./stepper.js";
import { setText } from "./words.js";

const turns = document.querySelector(".turns");

startStepper(({ ply, sentence }) => {
  setText(document.getElementById("status"), sentence);
  turns.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const link = turns.querySelector(`[data-ply="${ply}"]`);
  link?.setAttribute("aria-current", "step");
  // Not scrollIntoView, which would move the page as well.
  turns.scrollTop = link ? link.offsetTop - turns.clientHeight / 2 : 0;
});
