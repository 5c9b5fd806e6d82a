// The clocks, with their warning and their bell.
import { chime, ring } from "../look/bell.js";
import { formatClock } from "../look/time.js";
import { byId, draw, el } from "./dom.js";
import { hasRunOut, read } from "./expected.js";

const WARNING_MS = 120_000;
const lastLeft = new Map();

const face = (clock, at) => formatClock(clock.limit === null ? read(clock, at) - 999 : clock.limit - read(clock, at));

function sound(name, clock, at) {
  const left = clock && clock.limit !== null ? clock.limit - read(clock, at) : NaN;
  const passed = (mark) => lastLeft.get(name) > mark && left <= mark;
  if (passed(0)) (name === "stroke_clock" ? chime : ring)();
  else if (passed(WARNING_MS) && name !== "stroke_clock") chime();
  lastLeft.set(name, left);
}

export function showClocks(now, at) {
  const main = byId("clock");
  const timeLeft = (clock) => (clock && clock.limit !== null ? clock.limit - read(clock, at) : Infinity);
  const big = now && (timeLeft(now.round_clock) < timeLeft(now.clock) ? now.round_clock : now.clock);
  const small = [now?.round_clock, now?.board_clock, now?.stroke_clock].filter((clock) => clock && clock !== big);
  const text = now ? face(big, at) : "";
  if (main.textContent !== text) main.textContent = text;
  main.classList.toggle("low", now?.phase === "play" && hasRunOut(big, at + WARNING_MS));
  const faces = small.map((clock) => [clock.label, face(clock, at), hasRunOut(clock, at)]);
  draw(byId("small-clocks"), faces, () =>
    faces.map(([label, shown, low]) => el("span", {}, label, " ", el("span", { class: `clock ${low ? "low" : ""}` }, shown))));
  for (const name of ["clock", "round_clock", "board_clock", "stroke_clock"]) sound(name, now?.[name], at);
}

/** The clock that has run out and has something to ask of the umpire, if any. */
export function dueClock(now, at) {
  return [now.board_clock, now.clock, now.round_clock, now.stroke_clock].find((clock) => clock?.action && hasRunOut(clock, at));
}
