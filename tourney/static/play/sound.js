// The clack of discs, made by WebAudio. Browsers stay silent until a tap or a key press.
import { Sound } from "../look/older.js";

// Pitch in hertz, and seconds to fade.
const VOICES = { launch: [900, 0.03], contact: [2300, 0.035], cushion: [420, 0.06], pocket: [170, 0.2] };
let audio;

for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => Sound && (audio ??= new Sound()).resume());
}

export function sound(motion) {
  if (audio?.state !== "running") return;
  let last = -1;
  for (const { cause, t, vx, vy } of motion) {
    if (!VOICES[cause] || (t - last < 0.02 && cause !== "pocket")) continue;
    last = t;
    const [frequency, seconds] = VOICES[cause];
    const at = audio.currentTime + t;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio);
    tone.frequency.setValueAtTime(frequency, at);
    tone.frequency.exponentialRampToValueAtTime(frequency / 2, at + seconds);
    fade.gain.setValueAtTime(cause === "pocket" ? 0.5 : Math.min(0.4, 0.02 + 0.16 * Math.hypot(vx, vy)), at);
    fade.gain.exponentialRampToValueAtTime(0.001, at + seconds);
    tone.connect(fade).connect(audio.destination);
    tone.start(at);
    tone.stop(at + seconds);
  }
}
