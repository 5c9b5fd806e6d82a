// What the umpire's own unsent taps say about the clocks and the screen to show. No stroke is ruled on here.

export const read = (clock, at) => clock.elapsed + (clock.since === null ? 0 : Math.max(0, at - clock.since));
export const hasRunOut = (clock, at) => clock.limit !== null && read(clock, at) >= clock.limit;

const run = (clock, at) => clock && { ...clock, since: clock.since ?? at };
const stop = (clock, at) => clock && { ...clock, elapsed: read(clock, at), since: null };
const setTo = (clock, elapsed, at) => clock && { ...clock, elapsed, since: clock.since === null ? null : at };

function after(soFar, { entry, leadsTo }) {
  const at = Date.parse(entry.at);
  const next = { ...soFar, phase: leadsTo ?? soFar.phase };
  const everyClock = (change) => {
    for (const name of ["clock", "board_clock", "stroke_clock"]) next[name] = change(next[name], at);
  };
  if (entry.type === "start" || entry.type === "resume" || entry.type === "stroke") everyClock(run);
  if (entry.type === "pause" || next.phase !== "play") everyClock(stop);
  if (entry.type === "pause" || entry.type === "resume") next.paused = entry.type === "pause";
  else next.stroke_clock = setTo(next.stroke_clock, 0, at);
  if (entry.type === "set_clock") next.clock = setTo(next.clock, entry.seconds * 1000, at);
  if (entry.type === "game") next.clock = setTo(stop(next.clock, at), 0, at);
  if (entry.of === "game") for (const name of ["clock", "round_clock"]) next[name] &&= { ...next[name], action: null };
  if (entry.type === "board" || entry.of === "board") next.board_clock = setTo(next.board_clock, 0, at);
  if (entry.type === "undo" && ["tie", "over"].includes(next.phase)) next.phase = "play";
  if (entry.type === "stroke") next.lastSeat = entry.seat;
  const last = [next.clock, next.board_clock].some((clock) => clock?.last_stroke && hasRunOut(clock, at));
  next.bell = last && (soFar.bell || entry.type === "stroke");
  return next;
}

export function expected(view, records) {
  const { phase, clock, board_clock, stroke_clock, round_clock, paused } = view;
  const bell = phase === "play" && !paused && !view.allowed.includes("stroke");
  return records.reduce(after, { phase, clock, board_clock, stroke_clock, round_clock, paused, bell, lastSeat: view.turn });
}
