import { prefers } from "../preferences.js";

// A win rises, a loss falls and a tie stays level.
const TUNES = {
  line: { notes: [330], seconds: 0.07 },
  box: { notes: [523, 659], seconds: 0.07 },
  won: { notes: [392, 523, 659, 784, 1047], seconds: 0.11 },
  lost: { notes: [330, 277, 220], seconds: 0.2 },
  tied: { notes: [440, 440], seconds: 0.18 },
  hurry: { notes: [988, 988, 988], seconds: 0.09 },
};
let audio;

// Browsers allow sound only after a person has touched the page.
for (const touch of ["pointerup", "click", "keydown"]) {
  addEventListener(touch, () => {
    if (prefers("sound") && window.AudioContext) audio ??= new AudioContext();
  });
}

export function play(name) {
  if (!audio || !prefers("sound")) return;
  if (audio.state !== "running") audio.resume().catch(() => {});
  const { notes, seconds } = TUNES[name];
  notes.forEach((frequency, index) => {
    const at = audio.currentTime + index * seconds;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.06, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 2 * seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 2 * seconds);
  });
}
