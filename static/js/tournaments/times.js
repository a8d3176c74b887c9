// @ts-check
// One rendering serves every viewer, so each page puts its times into its own zone.
import { dates, dateWords } from "../dates.js";
import { gettext, setText } from "../words.js";

const COUNTDOWN_MS = 100_000;
const fromNow = new Intl.RelativeTimeFormat(document.documentElement.lang);

export function localiseTimes() {
  for (const time of dates()) {
    const left = new Date(time.dateTime).getTime() - Date.now();
    if (time.dataset.form !== "moment" || Math.abs(left) > COUNTDOWN_MS) setText(time, dateWords(time));
    else setText(time, left > 0 ? fromNow.format(Math.ceil(left / 1000), "second") : gettext("now"));
  }
}

localiseTimes();
setInterval(localiseTimes, 1000);
document.addEventListener("htmx:afterSettle", localiseTimes);
