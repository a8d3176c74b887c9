// @ts-check
// The site's style of date, as games/display/reader.py writes it, in this device's zone.
import { fill, gettext } from "./words.js";

const NAMED_DAYS = 6;
const DAY_MS = 86_400_000;
const { lang } = document.documentElement;
const locale = `${lang === "en" ? "en-GB" : lang}-u-nu-latn`;

/** @param {Date} moment */
function dayWords(moment) {
  const today = new Date();
  const ahead = Math.round((new Date(moment).setHours(12, 0, 0, 0) - today.setHours(12, 0, 0, 0)) / DAY_MS);
  if (Math.abs(ahead) <= 1) return [gettext("Yesterday"), gettext("Today"), gettext("Tomorrow")][ahead + 1];
  if (Math.abs(ahead) <= NAMED_DAYS) return moment.toLocaleDateString(locale, { weekday: "long" });
  const year = moment.getFullYear() === today.getFullYear() ? undefined : "numeric";
  return moment.toLocaleDateString(locale, { day: "numeric", month: "short", year });
}

/** @param {HTMLTimeElement} element */
export function dateWords({ dateTime, dataset: { form } }) {
  const moment = new Date(dateTime);
  const [day, time] = [dayWords(moment), moment.toTimeString().slice(0, 5)];
  return form === "moment" || (form === "deadline" && time !== "23:59") ? fill(gettext("%(day)s, %(time)s"), { day, time }) : day;
}

export const dates = () => /** @type {NodeListOf<HTMLTimeElement>} */ (document.querySelectorAll("time[data-form]"));
