// Questions to the server. An answer is its JSON, or `{refusal}` with a sentence to show.
import { gettext } from "../words.js";

const RETRY_MS = 1500;
const MOST_RETRIES = 60;

// Two characters a line, as in games/coach/codes.py.
export const encode = (lines) => lines.map((line) => line.toString(36).padStart(2, "0")).join("");

// While the engine is busy it asks again, for as long as `waiting(sentence)` returns true.
export async function ask(address, fields, waiting = () => false) {
  for (let retries = 0; ; retries++) {
    const answer = await post(address, fields);
    if (answer.code !== "engine_busy" || retries === MOST_RETRIES || !waiting(answer.refusal)) return answer;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function post(address, fields) {
  // From the cookie, since the page's own token goes stale when a visitor is made a guest.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  try {
    const response = await fetch(address, {
      method: "POST",
      headers: { "X-CSRFToken": token, "HX-Request": "true" },
      body: new URLSearchParams(fields),
    });
    if (response.headers.get("Content-Type") === "application/json") return await response.json();
    const notice = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("[data-error]");
    return { code: notice.dataset.error, refusal: notice.textContent };
  } catch {
    return { refusal: gettext("That did not go through. Check your connection, or reload the page.") };
  }
}
