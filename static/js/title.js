// @ts-check
// The tab's title: the page's own, after whatever calls for attention.
const own = document.title;
const prefixes = { count: "", turn: "" };

/** @param {keyof typeof prefixes} name @param {string} text */
export function prefixTitle(name, text) {
  prefixes[name] = text;
  document.title = prefixes.count + prefixes.turn + own;
}
