// @ts-check
// One rendering serves every viewer, so each page puts its times into its own zone.
import { gettext } from "../words.js";

const COUNTDOWN_MS = 100_000;
const language = document.documentElement.lang;
const inFull = new Intl.DateTimeFormat(language, {
  weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short",
});
const fromNow = new Intl.RelativeTimeFormat(language);

export function localiseTimes() {
  for (const time of document.querySelectorAll("time")) {
    if (!("local" in time.dataset)) continue;
    const moment = new Date(time.dateTime);
    const left = moment.getTime() - Date.now();
    if (Math.abs(left) > COUNTDOWN_MS) time.textContent = inFull.format(moment);
    else time.textContent = left > 0 ? fromNow.format(Math.ceil(left / 1000), "second") : gettext("now");
  }
}

localiseTimes();
setInterval(localiseTimes, 1000);
document.addEventListener("htmx:afterSettle", localiseTimes);
