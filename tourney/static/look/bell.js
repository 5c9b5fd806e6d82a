// The bell, made by WebAudio so that there is no sound file to load.
import { Sound } from "./older.js";

// A struck bell's overtones: multiple of the pitch, loudness, and seconds to fade.
const PARTIALS = [[1, 0.5, 2.2], [2, 0.25, 1.4], [2.76, 0.15, 0.9], [5.4, 0.08, 0.4]];
let audio;

/** Browsers stay silent until this has been called from a tap or a key press. */
export function unlock() {
  if (!Sound) return;
  // Otherwise the silent switch of an iPhone or iPad mutes it.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  audio ??= new Sound();
  if (audio.state !== "running") audio.resume();
}

export function isUnlocked() {
  return audio?.state === "running";
}

/** Time is up. */
export function ring() {
  sound(3, 880);
}

/** A softer, single note, for a warning. */
export function chime() {
  sound(1, 660);
}

function sound(strikes, pitch) {
  if (!isUnlocked()) return;
  for (let n = 0; n < strikes; n++) strike(audio.currentTime + n * 0.55, pitch);
  // eslint-disable-next-line compat/compat
  navigator.vibrate?.(Array(strikes * 2 - 1).fill(275));
}

function strike(at, pitch) {
  for (const [multiple, loudness, seconds] of PARTIALS) {
    const tone = new OscillatorNode(audio, { frequency: pitch * multiple });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(loudness, at);
    fade.gain.exponentialRampToValueAtTime(0.001, at + seconds);
    tone.connect(fade).connect(audio.destination);
    tone.start(at);
    tone.stop(at + seconds);
  }
}
