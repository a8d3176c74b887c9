// A socket that comes back by itself. The server sends the whole table on each connection.
import { siteIsUp } from "../site-is-up.js";

const PING_MS = 3500;
const SILENCE_MS = 9000;
const LONGEST_RETRY_MS = 1500;
const RELOAD_CODES = [4401, 4404]; // signed out, or the match is gone
// Signing in elsewhere closes this socket before the new cookie arrives. A reload
// with the old one would show the board as a stranger sees it.
const RELOAD_MS = 2000;

export class Socket {
  #socket;
  #heardAt = 0;
  #askedAt = 0;
  #failures = 0;
  #retry;

  constructor(path, { onFrame, onLost }) {
    this.url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.onFrame = onFrame;
    this.onLost = onLost;
    this.#connect();
    setInterval(() => this.#check(), 500);
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#drop());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#wake());
    addEventListener("pagehide", () => this.#socket?.close());
  }

  send(frame) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(frame));
    return isOpen;
  }

  #connect() {
    clearTimeout(this.#retry);
    const socket = (this.#socket = new WebSocket(this.url));
    this.#askedAt = performance.now();
    socket.onmessage = ({ data }) => {
      this.#heardAt = performance.now();
      this.#askedAt = this.#failures = 0;
      if (data === "pong") return;
      this.onFrame(data);
    };
    socket.onclose = ({ code }) => (RELOAD_CODES.includes(code) ? this.#reload() : this.#drop());
  }

  async #reconnect() {
    clearTimeout(this.#retry);
    const isUp = await siteIsUp();
    if (this.#socket) return;
    if (isUp) this.#connect();
    else this.#drop();
  }

  #reload() {
    this.#askedAt = 0;
    setTimeout(() => location.reload(), RELOAD_MS);
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.onLost();
    clearTimeout(this.#retry);
    const wait = Math.min(150 * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#retry = setTimeout(() => this.#reconnect(), wait * (0.6 + 0.4 * Math.random()));
  }

  // Silence counts from a question that went unanswered, since a hidden tab's timers run late.
  #check() {
    if (!this.#socket) return;
    const now = performance.now();
    if (this.#askedAt) {
      if (now - this.#askedAt > SILENCE_MS - PING_MS) this.#drop();
    } else if (now - this.#heardAt > PING_MS && this.send({ ping: 1 })) {
      this.#askedAt = now;
    }
  }

  // Timers stop while a phone sleeps, so even a socket that survived has a wrong countdown.
  #wake() {
    if (!this.#socket) this.#reconnect();
    else if (this.send({ sync: 1 })) this.#askedAt ||= performance.now() - PING_MS;
  }
}
