// @ts-check
// A socket that comes back by itself. The server says how things stand on each connection.
const SILENCE_MS = 5500;
// The server takes ten seconds without a frame for a phone that is locked.
const LONGEST_QUIET_MS = 6000;
const UP_PATIENCE_MS = 3000;
const GONE_CODES = [4401, 4404]; // signed out, or what it shows is deleted
// Signing in elsewhere closes this socket before the new cookie arrives. A reload
// with the old one would show the page as a stranger sees it.
const RELOAD_MS = 2000;

/** Firefox delays each new socket after failed ones, by up to a minute. It does not do so to requests. */
async function siteIsUp() {
  try {
    return (await fetch("/up", { cache: "no-store", signal: AbortSignal.timeout(UP_PATIENCE_MS) })).status === 204;
  } catch {
    return false;
  }
}

export function reloadSoon() {
  setTimeout(() => location.reload(), RELOAD_MS);
}

/**
 * @typedef {object} Listener
 * @property {(frame: string) => void} onFrame
 * @property {() => void} onGone It will not come back by itself.
 * @property {() => void} [onOpen]
 * @property {() => void} [onLost]
 */

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #heardAt = 0;
  #sentAt = 0;
  #askedAt = 0;
  #failures = 0;
  #isGone = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;

  /**
   * @param {string} path
   * @param {boolean} isUrgent Whether someone waits on it, so that a loss must be found and mended fast.
   * @param {Listener} listener
   */
  constructor(path, isUrgent, listener) {
    this.url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.listener = listener;
    this.isUrgent = isUrgent;
    this.pingAfter = isUrgent ? { heard: 3500, sent: LONGEST_QUIET_MS } : { heard: 25000, sent: Infinity };
    this.longestRetry = isUrgent ? 1500 : 8000;
    this.#connect();
    setInterval(() => this.#check(), 500);
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#drop());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#wake());
    // An open socket would keep the page out of the browser's back-and-forward cache.
    addEventListener("pagehide", () => this.#socket?.close());
  }

  /** After `onGone`, as whoever is signed in by then. */
  reopenSoon() {
    setTimeout(() => {
      this.#isGone = false;
      this.#drop();
    }, RELOAD_MS);
  }

  /** @param {object} frame */
  send(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(frame));
    this.#sentAt = performance.now();
    return true;
  }

  #connect() {
    clearTimeout(this.#retry);
    const socket = (this.#socket = new WebSocket(this.url));
    this.#askedAt = this.#sentAt = performance.now();
    socket.onopen = () => {
      // From the first ping on, the server reads silence as absence.
      if (this.isUrgent) this.send({ ping: 1 });
      this.listener.onOpen?.();
    };
    socket.onmessage = ({ data }) => {
      this.#heardAt = performance.now();
      this.#askedAt = this.#failures = 0;
      if (data !== "pong") this.listener.onFrame(data);
    };
    socket.onclose = ({ code }) => {
      this.#isGone = GONE_CODES.includes(code);
      if (this.#isGone) this.listener.onGone();
      else this.#drop();
    };
  }

  async #reconnect() {
    clearTimeout(this.#retry);
    const isUp = await siteIsUp();
    if (this.#socket) return;
    if (isUp) this.#connect();
    else this.#drop();
  }

  #drop() {
    if (this.#isGone) return;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.listener.onLost?.();
    clearTimeout(this.#retry);
    const wait = Math.min(150 * 2 ** this.#failures++, this.longestRetry);
    this.#retry = setTimeout(() => this.#reconnect(), wait * (0.6 + 0.4 * Math.random()));
  }

  // Silence counts from a question that went unanswered, since a hidden tab's timers run late.
  #check() {
    if (!this.#socket) return;
    const now = performance.now();
    const isQuiet = now - this.#heardAt > this.pingAfter.heard || now - this.#sentAt > this.pingAfter.sent;
    if (this.#askedAt) {
      if (now - this.#askedAt > SILENCE_MS) this.#drop();
    } else if (isQuiet && this.send({ ping: 1 })) {
      this.#askedAt = now;
    }
  }

  // Timers stop while a phone sleeps, so even a socket that survived has a wrong countdown.
  #wake() {
    if (!this.#socket) this.#reconnect();
    else if (this.send({ sync: 1 })) this.#askedAt ||= performance.now() - SILENCE_MS + 2000;
  }
}
