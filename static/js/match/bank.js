// @ts-check
// A game clock's face, live and in a replay. Times are in milliseconds.
import { setText } from "../words.js";

export const LOW_BANK_MS = 10000;

/** @param {number} left */
export function minutesAndSeconds(left) {
  const seconds = Math.ceil(left / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A low bank shows tenths. @param {Element} bank @param {number} left */
export function showBank(bank, left) {
  const isLow = left < LOW_BANK_MS;
  setText(bank, isLow ? `0:0${(Math.floor(left / 100) / 10).toFixed(1)}` : minutesAndSeconds(left));
  bank.classList.toggle("low", isLow);
}
