// Fails on a name in the styles, scripts or templates that, by MDN's tables, an old browser lacks.
import { readdirSync, readFileSync } from "node:fs";
import tables from "@mdn/browser-compat-data/forLegacyNode";

const OLDEST = { safari_ios: "16.4", firefox: "128" };
const PASSED = new Set([
  "hyphens", "user-select", // also written with -webkit-
  "blocking", "forced-color-adjust", "page", // a page works without them
  "requestPermission", "setAppBadge", // asked for first
  "closedBy", "is", // ours, and Django's
]);

const { api, css, html, javascript } = tables;
const inner = (group) => Object.values(group).flatMap(Object.entries);
const inOrder = (one, other) => one.localeCompare(other, "en", { numeric: true }) <= 0;

function isEverywhere(feature) {
  return Object.entries(OLDEST).every(([browser, oldest]) => [feature.__compat.support[browser]].flat().some(
    ({ version_added: since, flags, prefix }) => /\d/.test(since) && !flags && !prefix && inOrder(since.replace("≤", ""), oldest),
  ));
}

// A name that several things share passes if one of them is everywhere.
function lacking(features) {
  const known = features.filter(([, feature]) => feature.__compat?.status?.standard_track);
  const fine = new Set(known.filter(([, feature]) => isEverywhere(feature)).map(([name]) => name));
  return new Set(known.map(([name]) => name).filter((name) => !fine.has(name)).map((name) => name.replace("_static", "")).filter((name) => !fine.has(name)));
}

const KINDS = [
  ["static/css", /(?<=[{;]\s*)[a-z-]+(?=:)/g, lacking(Object.entries(css.properties))],
  ["static/css", /(?<=\S:)[a-z-]+/g, lacking(Object.entries(css.selectors))],
  ["static/css", /(?<=@)[a-z-]+/g, lacking(Object.entries(css["at-rules"]))],
  ["static/css", /(?<![:\w-])[a-z-]+(?=\()|(?<=\d)[a-z]+/g, lacking([...Object.entries(css.types), ...inner(css.types)])],
  ["static/css", /&/g, new Set(["&"])], // nesting
  // A script's single words, such as "turn", are mostly our own.
  ["static/js", /(?<=\.|new )\w+[A-Z]\w*|\b\w+[A-Z]\w*(?=\()/g, lacking([...Object.entries(api), ...inner(api), ...inner(javascript.builtins)])],
  ["templates", /(?<=<\w[^<>]*\s)[a-z]+(?=[=\s>])/g, lacking([...Object.entries(html.global_attributes), ...inner(html.elements)])],
  ["templates", /(?<=<)\w+/g, lacking(Object.entries(html.elements))],
];

for (const [folder, pattern, missing] of KINDS) {
  for (const file of readdirSync(folder, { recursive: true }).filter((name) => /\.(css|js|html)$/.test(name))) {
    for (const name of new Set(readFileSync(`${folder}/${file}`, "utf8").match(pattern))) {
      if (!missing.has(name) || PASSED.has(name)) continue;
      console.error(`${folder}/${file}: "${name}" is missing from Safari 16.4 or Firefox 128`);
      process.exitCode = 1;
    }
  }
}
