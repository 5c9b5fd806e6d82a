// Reading the motion that the server worked out. Nothing here decides where a disc goes.

export const STRIKER = 0;
const SINKING_SECONDS = 0.25;

export function duration(motion) {
  return Math.max(...motion.map(({ t, cause }) => t + (cause === "pocket" ? SINKING_SECONDS : 0)));
}

/** Where `discs` are, `time` seconds into a shot. One that is dropping has `sunk`, from 0 to 1. */
export function discsAt(table, discs, motion, time) {
  const latest = new Map(motion.filter(({ t }) => t <= time).map((segment) => [segment.disc, segment]));
  return [...discs, { id: STRIKER, colour: "striker" }].map((disc) => {
    const segment = latest.get(disc.id);
    return segment ? { ...disc, ...along(table, segment, time - segment.t) } : disc;
  });
}

function along(table, { cause, x, y, vx, vy }, seconds) {
  if (cause === "pocket") {
    const sunk = Math.min(1, seconds / SINKING_SECONDS);
    const [px, py] = table.pockets.reduce((a, b) => (Math.hypot(a[0] - x, a[1] - y) < Math.hypot(b[0] - x, b[1] - y) ? a : b));
    const drawn = Math.min(1, sunk * 3);
    return { x: x + (px - x) * drawn, y: y + (py - y) * drawn, sunk };
  }
  const speed = Math.hypot(vx, vy);
  const share = speed && seconds - (table.deceleration * seconds * seconds) / 2 / speed;
  return { x: x + vx * share, y: y + vy * share };
}
