// The page's one alert. The server fills it too, by swapping a paragraph in.
const SHOWN_MS = 4500;
const region = document.getElementById("notice");
let timer;

new MutationObserver(() => {
  clearTimeout(timer);
  // Outside an open sheet it would be dimmed, and not read out.
  const parent = (region.firstChild && document.querySelector("dialog[open]:not(.question)")) || document.body;
  if (region.parentElement !== parent) parent.append(region);
  if (region.firstChild) timer = setTimeout(() => region.replaceChildren(), SHOWN_MS);
}).observe(region, { childList: true, subtree: true, characterData: true });

export function notify(text) {
  region.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}
