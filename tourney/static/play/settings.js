// How this device likes to play. It is remembered where the browser allows.

const KEY = "tourney-play";
export const settings = { aiming: "pull", sound: true, longAim: false };

try {
  Object.assign(settings, JSON.parse(localStorage.getItem(KEY)));
} catch {
  // Storage is switched off: the usual settings will do.
}

export function change(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(settings));
  } catch {
    // They still hold until the page is closed.
  }
}
