// [data-clock] counts down to data-ends-at, or stands at data-left. With data-bell it rings at zero.
import { ring, unlock } from "./bell.js";
import { keepUp } from "./changes.js";
import { formatClock, now, synchronize } from "./time.js";

const LOW_MS = 120_000;
const MEASURE_EVERY_MS = 60_000;
let measuredAt = -Infinity;
// Kept by end time and not by element, since a live update may replace a clock at any moment.
const running = new Set();

function tick() {
  for (const clock of document.querySelectorAll("[data-clock]")) {
    const { endsAt, left: frozen, bell } = clock.dataset;
    const left = endsAt ? endsAt - now() : Number(frozen);
    if (Number.isNaN(left)) continue;
    const text = formatClock(left);
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("low", left <= LOW_MS);
    if (!endsAt) continue;
    keepInStep();
    if (bell === undefined) continue;
    if (left > 0) running.add(endsAt);
    else if (running.delete(endsAt)) ring();
  }
}

function keepInStep() {
  if (document.hidden || performance.now() - measuredAt < MEASURE_EVERY_MS) return;
  measuredAt = performance.now();
  synchronize();
}

setInterval(keepUp(tick), 250);

for (const gesture of ["click", "keydown"]) {
  document.addEventListener(gesture, () => document.querySelector("[data-bell]") && unlock());
}
