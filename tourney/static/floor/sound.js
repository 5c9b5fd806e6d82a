// Offers to turn the bell on while the browser is silent, and chimes the shared clock's warning.
import { chime, isUnlocked } from "../look/bell.js";
import { keepUp } from "../look/changes.js";
import { now } from "../look/time.js";

const awaited = new Set();

function tick() {
  for (const button of document.querySelectorAll("[data-sound]")) button.hidden = isUnlocked();
  for (const { dataset: { warnsAt } } of document.querySelectorAll("[data-warns-at]")) {
    if (warnsAt > now()) awaited.add(warnsAt);
    else if (awaited.delete(warnsAt)) chime();
  }
}

setInterval(keepUp(tick), 250);
