// @ts-check
// Tells the server this device's time zone, and corrects the dates on a page written without it.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (zone && !document.cookie.split("; ").includes(`zone=${zone}`)) {
  document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;
  for (const time of document.querySelectorAll("time")) {
    if (!time.dateTime.includes("T")) continue;
    const timeStyle = time.textContent?.includes(":") || "deadline" in time.dataset ? "short" : undefined;
    const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle });
    time.textContent = format.format(new Date(time.dateTime));
  }
}
