// What the umpire's own unsent taps say about the clocks and the screen to show. No stroke is ruled on here.

export const read = (clock, at) => clock.elapsed + (clock.since === null ? 0 : Math.max(0, at - clock.since));
export const hasRunOut = (clock, at) => clock.limit !== null && read(clock, at) >= clock.limit;

const run = (clock, at) => clock && { ...clock, since: clock.since ?? at };
const stop = (clock, at) => clock && { ...clock, elapsed: read(clock, at), since: null };
const setTo = (clock, elapsed, at) => clock && { ...clock, elapsed, since: clock.since === null ? null : at };

function after(soFar, { entry: logEntry, leadsTo }) {
  const at = Date.parse(logEntry.at);
  const next = { ...soFar, phase: leadsTo ?? soFar.phase };
  const everyClock = (change) => {
    for (const name of ["clock", "board_clock", "stroke_clock"]) next[name] = change(next[name], at);
  };
  if (logEntry.type === "start" || logEntry.type === "resume" || logEntry.type === "stroke") everyClock(run);
  if (logEntry.type === "pause" || next.phase !== "play") everyClock(stop);
  if (logEntry.type === "pause" || logEntry.type === "resume") next.paused = logEntry.type === "pause";
  else next.stroke_clock = setTo(next.stroke_clock, 0, at);
  if (logEntry.type === "set_clock") next.clock = setTo(next.clock, logEntry.seconds * 1000, at);
  if (logEntry.type === "game") next.clock = setTo(stop(next.clock, at), 0, at);
  if (logEntry.of === "game") for (const name of ["clock", "round_clock"]) next[name] &&= { ...next[name], action: null };
  if (logEntry.type === "board" || logEntry.of === "board") next.board_clock = setTo(next.board_clock, 0, at);
  if (logEntry.type === "undo" && ["tie", "over"].includes(next.phase)) next.phase = "play";
  if (logEntry.type === "stroke") next.lastSeat = logEntry.seat;
  const last = [next.clock, next.board_clock, next.round_clock].some((clock) => clock?.last_stroke && hasRunOut(clock, at));
  next.bell = last && (soFar.bell || logEntry.type === "stroke");
  return next;
}

export function expected(view, records) {
  const { phase, clock, board_clock, stroke_clock, round_clock, paused } = view;
  const bell = phase === "play" && !paused && !view.allowed.includes("stroke");
  return records.reduce(after, { phase, clock, board_clock, stroke_clock, round_clock, paused, bell, lastSeat: view.turn });
}
