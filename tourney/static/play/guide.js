// What is drawn while a player aims. Lengths are in metres.
import { TURN, circle, fill, line, stroke } from "./board.js";
import { STRIKER } from "./motion.js";

const BLUE = "#0b4f6c";
const RED = "#b3231a";

export function spotOn({ left, right }, place) {
  return [left[0] + (right[0] - left[0]) * place, left[1] + (right[1] - left[1]) * place];
}

function heading({ ahead: [x, y] }, degrees) {
  const [across, on] = [Math.cos((degrees * TURN) / 360), Math.sin((degrees * TURN) / 360)];
  return [on * x + across * y, on * y - across * x];
}

/** How far a straight line goes before the striker meets a cushion or a `man`. */
function firstContact(table, discs, [x, y], [dx, dy]) {
  let first = { far: Infinity };
  for (const { outward, distance } of table.walls) {
    const closing = dx * outward[0] + dy * outward[1];
    const far = (distance - table.striker_radius - x * outward[0] - y * outward[1]) / closing;
    if (closing > 0 && far < first.far) first = { far };
  }
  for (const man of discs) {
    const abreast = (man.x - x) * dx + (man.y - y) * dy;
    const aside = (man.x - x) * dy - (man.y - y) * dx;
    const far = abreast - Math.sqrt((table.man_radius + table.striker_radius) ** 2 - aside ** 2);
    if (abreast > 0 && far < first.far) first = { far, man };
  }
  return first;
}

function arrow(pen, [x, y], [dx, dy], from, to, colour, width) {
  const at = (on, aside = 0) => [x + dx * on + dy * aside, y + dy * on - dx * aside];
  line(pen, at(from), at(to - width * 2));
  stroke(pen, colour, width);
  line(pen, at(to + width), at(to - width * 2.6, width * 1.9), at(to - width * 2.6, -width * 1.9));
  fill(pen, colour);
}

export function drawBaseLine(pen, table, { left, right }) {
  line(pen, left, right);
  stroke(pen, "#ffd84d66", table.base_circle_radius * 1.7);
}

/** `aim.refused` is a pull that would not shoot, and `aim.bare` leaves the first contact out. */
export function drawAim(pen, table, discs, base, aim, unit) {
  const [from, way] = [spotOn(base, aim.place), heading(base, aim.angle)];
  const radius = table.striker_radius;
  const colour = aim.refused ? "#67564399" : `hsl(${42 - 42 * aim.power} 88% ${38 + 2 * aim.power}%)`;
  if (!aim.refused && !aim.bare) {
    const { far, man } = firstContact(table, discs, from, way);
    const stop = [from[0] + way[0] * far, from[1] + way[1] * far];
    pen.setLineDash([0, 6.5 * unit]);
    line(pen, from, stop);
    stroke(pen, BLUE, 2.8 * unit);
    pen.setLineDash([]);
    circle(pen, ...stop, radius);
    fill(pen, "#ffffff59");
    stroke(pen, BLUE, 1.2 * unit);
    if (man) {
      const gap = radius + table.man_radius;
      const onward = [(man.x - stop[0]) / gap, (man.y - stop[1]) / gap];
      const fullness = onward[0] * way[0] + onward[1] * way[1];
      // Outlined, so that it shows over dark men too.
      for (const [paint, width] of [["#ffffffcc", 3.2], [BLUE, 2]]) {
        arrow(pen, [man.x, man.y], onward, table.man_radius, 0.045 + 0.07 * fullness, paint, width * unit);
      }
    }
  }
  arrow(pen, from, way, radius * 1.5, radius * 2.4 + 0.06 * aim.power, colour, 3.6 * unit);
  circle(pen, ...from, radius * 1.5);
  stroke(pen, "#ffffff99", 4 * unit);
  const start = Math.atan2(way[1], way[0]);
  pen.beginPath();
  pen.arc(...from, radius * 1.5, start - Math.PI * aim.power, start + Math.PI * aim.power);
  stroke(pen, colour, 4 * unit);
}

/** The band from where the finger went down to where it is. Letting go inside the ring cancels. */
export function drawPull(pen, { from, to, slack }, unit) {
  circle(pen, ...from, slack);
  stroke(pen, "#24150b80", 1.2 * unit);
  line(pen, from, to);
  stroke(pen, "#24150b59", 3 * unit);
  circle(pen, ...to, 13 * unit);
  fill(pen, "#ffffff73");
  stroke(pen, "#24150b80", 1.2 * unit);
}

export function drawPaths(pen, table, motion, unit) {
  for (const id of new Set(motion.map(({ disc }) => disc))) {
    const path = motion.filter(({ disc }) => disc === id);
    const [colour, end] = [id === STRIKER ? BLUE : RED, path[path.length - 1]];
    line(pen, ...path.map(({ x, y }) => [x, y]));
    stroke(pen, `${colour}99`, 1.4 * unit);
    circle(pen, end.x, end.y, id === STRIKER ? table.striker_radius : table.man_radius);
    if (end.cause === "pocket") fill(pen, "#ffd84d");
    stroke(pen, `${colour}99`, 1.2 * unit);
  }
}
