// @ts-check
// Tells the server this device's time zone, and corrects the dates on a page written without it.
import { dates, dateWords } from "./dates.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (zone && !document.cookie.split("; ").includes(`zone=${zone}`)) {
  document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;
  for (const time of dates()) time.textContent = dateWords(time);
}
