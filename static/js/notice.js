// The page's one alert. The server fills it too, by swapping a paragraph in.
const SHOWN_MS = 4500;
const region = document.getElementById("notice");
let timer;

new MutationObserver(() => {
  clearTimeout(timer);
  if (region.firstChild) timer = setTimeout(() => region.replaceChildren(), SHOWN_MS);
}).observe(region, { childList: true, subtree: true, characterData: true });

export function notify(text) {
  region.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}
