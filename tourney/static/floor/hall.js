// Shows one panel at a time, a screenful at a time, and turns to the tables when a match is called.
import { keepUp } from "../look/changes.js";
import { now } from "../look/time.js";

const DWELL_MS = 12_000;
const SMALLEST_SCALE = 0.6; // A bracket that would shrink further than this to fit is scrolled instead.
const hold = document.querySelector("[data-hold]");
const time = document.querySelector("[data-zone]");
const clock = new Intl.DateTimeFormat("en-GB", { hour: "2-digit", minute: "2-digit", timeZone: time.dataset.zone });
const panels = () => [...document.querySelectorAll("[data-panel]")];
const isHeld = () => hold.getAttribute("aria-pressed") === "true";
let shown = null;
let called = null;
let interrupted = null;

function show() {
  const calls = document.querySelector("[data-calls]");
  const ids = calls?.dataset.calls.split(" ").filter(Boolean) ?? [];
  const isNew = called && ids.some((id) => !called.includes(id));
  called = ids;
  // Afterwards the cycle goes on from where it was, or a busy hall would never see the standings.
  if (isNew && !isHeld() && !interrupted && shown !== calls.id) [interrupted, shown] = [shown, calls.id];
  if (!document.getElementById(shown)) shown = panels()[0]?.id;
  for (const panel of panels()) panel.hidden = panel.id !== shown;
  fit();
}

function fit() {
  for (const picture of document.querySelectorAll("[data-panel]:not([hidden]) > img")) {
    const { clientWidth, clientHeight } = picture.parentElement;
    const height = (clientWidth * picture.naturalHeight) / picture.naturalWidth;
    const scale = clientHeight / picture.naturalHeight;
    picture.classList.toggle("whole", height <= clientHeight || scale >= SMALLEST_SCALE);
  }
}

function advance() {
  const panel = document.getElementById(shown);
  if (isHeld() || !panel) return;
  if (panel.scrollTop + panel.clientHeight < panel.scrollHeight - 24) {
    panel.scrollBy(0, panel.clientHeight * 0.85);
    return;
  }
  panel.scrollTo(0, 0);
  const ids = panels().map(({ id }) => id);
  shown = ids[(ids.indexOf(interrupted ?? shown) + 1) % ids.length];
  interrupted = null;
  show();
}

function tellTime() {
  const text = clock.format(now());
  if (time.textContent !== text) time.textContent = text;
}

keepUp(show);
tellTime();
setInterval(advance, DWELL_MS);
setInterval(tellTime, 1000);
document.addEventListener("load", fit, true);
hold.addEventListener("click", () => hold.setAttribute("aria-pressed", String(!isHeld())));
