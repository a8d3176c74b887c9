// @ts-check
// Counts the matches that wait on this player: on the Play section, in the tab's title and the app's badge.
import { follow, retry } from "../live.js";
import { prefixTitle } from "../title.js";
import { fill, gettext, setText } from "../words.js";

const pill = document.getElementById("waiting");

/** @param {HTMLElement} pill */
function keepCount(pill) {
  const { source = "", onShow = "", codes: known = "" } = pill.dataset;
  let codes = new Set(known.split(" ").filter(Boolean));
  /** @type {boolean | undefined} */
  let boardWaits;
  let requests = 0;

  function show() {
    // The board on show speaks for itself: an answer may be older than its last line.
    const count = codes.size - Number(codes.has(onShow));
    pill.hidden = !count;
    setText(pill, onShow ? fill(gettext("Next match (%(count)s)"), { count }) : String(count));
    if (!onShow) pill.setAttribute("aria-label", fill(gettext("Your turn (%(count)s)"), { count }));
    prefixTitle("count", count ? `(${count}) ` : "");
    navigator.setAppBadge?.(count + Number(boardWaits ?? codes.has(onShow))).catch(() => {});
  }

  async function refresh() {
    const request = ++requests;
    const answer = await fetch(source).then((response) => response.json()).catch(() => null);
    if (request !== requests) return;
    if (!answer?.waiting) return retry(pill);
    pill.dataset.follows = answer.follows;
    follow();
    codes = new Set(answer.waiting);
    show();
    pill.dispatchEvent(new CustomEvent("waiting:changed", { bubbles: true, detail: answer.waiting.join(" ") !== known }));
  }

  // What was pushed about the board in sight has done its job.
  async function closeNotices() {
    const worker = onShow && !document.hidden ? await navigator.serviceWorker?.getRegistration() : undefined;
    for (const notice of (await worker?.getNotifications?.({ tag: onShow })) ?? []) notice.close();
  }

  document.addEventListener("match:turn", (event) => {
    boardWaits = /** @type {CustomEvent<boolean>} */ (event).detail;
    show();
  });
  navigator.serviceWorker?.addEventListener("message", refresh);
  navigator.serviceWorker?.startMessages();
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  pill.addEventListener("news", refresh);
  document.addEventListener("visibilitychange", closeNotices);
  closeNotices();
  show();
}

if (pill) keepCount(pill);
