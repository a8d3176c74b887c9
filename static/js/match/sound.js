import { prefers } from "../preferences.js";

const NOTES = { line: [330], box: [523, 659], end: [392, 523, 659] };
const NOTE_SECONDS = 0.07;
let audio;

// Browsers allow sound only after a person has touched the page.
addEventListener("click", () => {
  if (prefers("sound") && window.AudioContext) audio ??= new AudioContext();
});

export function play(name) {
  if (!audio || !prefers("sound")) return;
  if (audio.state !== "running") audio.resume().catch(() => {});
  NOTES[name].forEach((frequency, index) => {
    const at = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.06, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 2 * NOTE_SECONDS);
  });
}
