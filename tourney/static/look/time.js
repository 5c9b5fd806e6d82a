// The server's time. A device's own clock may be minutes or years out.

const KEY = "tourney-clock-offset";
const PATIENCE_MS = 4000;
// Remembered, so that a page opened with the network gone still keeps the right time.
let difference = 0;
try {
  difference = Number(localStorage.getItem(KEY)) || 0;
} catch {
  // Storage is switched off: the first measurement will do.
}

/** Milliseconds to add to this device's clock to get the server's. */
export function offset() {
  return difference;
}

/** The server's time, in milliseconds since 1970. */
export function now() {
  return Date.now() + difference;
}

/** Measure the offset again. Resolves to whether the server answered, and never rejects. */
export async function synchronize() {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const sent = performance.now();
    const answer = await fetch(document.body.dataset.time, { cache: "no-store", signal: giveUp.signal });
    const doubt = (performance.now() - sent) / 2;
    const midway = Date.now() - doubt;
    const measured = Math.round((await answer.json()).now - midway);
    if (!Number.isFinite(measured)) return false;
    // A slow answer that agrees with what we know would only make the clocks jump.
    if (Math.abs(measured - difference) > doubt) remember(measured);
    return true;
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
  }
}

function remember(measured) {
  difference = measured;
  try {
    localStorage.setItem(KEY, measured);
  } catch {
    // It still holds until the page is closed.
  }
}

/** Time left as "08:42". It shows 00:00 only when no time at all is left. */
export function formatClock(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  return [Math.floor(seconds / 60), seconds % 60].map((part) => String(part).padStart(2, "0")).join(":");
}
