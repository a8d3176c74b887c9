// @ts-check
// A thread through the boxes of each chain or loop, so that neighbours can be told apart.
const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {{element: HTMLElement, rows: number, cols: number}} board
 * @param {[number[], string][]} runs Each run's boxes in order, and its kind.
 */
export function showThreads({ element, rows, cols }, runs) {
  element.querySelector(".threads")?.remove();
  const picture = document.createElementNS(SVG, "svg");
  picture.classList.add("threads");
  picture.setAttribute("viewBox", `0 0 ${cols + 1} ${rows + 1}`);
  picture.ariaHidden = "true";
  for (const [boxes, kind] of runs) {
    const centres = boxes.map((box) => `${(box % cols) + 1},${Math.floor(box / cols) + 1}`);
    const thread = document.createElementNS(SVG, kind === "in-loop" ? "polygon" : "polyline");
    thread.setAttribute("points", centres.join(" "));
    picture.append(thread);
  }
  element.prepend(picture);
}
