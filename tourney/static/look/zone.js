// Only someone whose own clock differs needs to be told that times are the venue's.

const line = document.querySelector("[data-zone]");
const now = new Date();
const shown = (timeZone) => now.toLocaleString("en", { timeZone });
try {
  if (line) line.hidden = shown(line.dataset.zone) === shown(undefined);
} catch {
  // The browser does not know this zone, so the line stays.
}
