// The empty board, painted once for each size. Lengths are in metres, with y upwards.
import { plank } from "./wood.js";

export const FRAME = 0.04;
export const TURN = 2 * Math.PI;
const INK = "#24150b";
const RED = "#b3231a";
let ply, rosewood;

/** From the centre to the outside of the frame. */
export function reach(table) {
  return table.walls[0].distance + FRAME;
}

export function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
}

export function fill(pen, style) {
  pen.fillStyle = style;
  pen.fill();
}

export function stroke(pen, style, width) {
  pen.strokeStyle = style;
  pen.lineWidth = width;
  pen.stroke();
}

export function line(pen, ...points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

export function shaded(gradient, ...stops) {
  for (const [at, colour] of stops) gradient.addColorStop(at, colour);
  return gradient;
}

export function paintBoard(table, pixels) {
  ply ??= plank(640, 640, [246, 222, 172], [213, 167, 104], 21);
  rosewood ??= plank(640, 96, [128, 62, 30], [36, 15, 8], 7);
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  const pen = canvas.getContext("2d");
  const edge = reach(table);
  pen.setTransform(pixels / 2 / edge, 0, 0, -pixels / 2 / edge, pixels / 2, pixels / 2);
  outline(pen, table);
  pen.clip();
  pen.drawImage(ply, -edge, -edge, 2 * edge, 2 * edge);
  const polish = pen.createRadialGradient(0, 0, 0, 0, 0, edge * 1.3);
  fill(pen, shaded(polish, [0, "#fff8e455"], [0.55, "#fff8e400"], [1, "#7a431433"]));
  pen.lineCap = "round";
  centre(pen, table);
  for (const { left, right } of table.markings) facing(pen, [left[0] + right[0], left[1] + right[1]], () => baseLine(pen, table, left, right));
  for (const spot of table.pockets) facing(pen, spot, () => corner(pen, table, Math.hypot(...spot)));
  for (const wall of table.walls) facing(pen, wall.outward, () => rail(pen, table, wall.distance));
  for (const point of table.corners) facing(pen, point, () => mitre(pen, table, Math.hypot(...point)));
  outline(pen, table);
  stroke(pen, "#1a0b05cc", 0.004);
  return canvas;
}

/** Draw with the x axis pointing at `towards`. */
function facing(pen, towards, draw) {
  pen.save();
  pen.rotate(Math.atan2(towards[1], towards[0]));
  draw();
  pen.restore();
}

function outline(pen, table) {
  const grown = reach(table) / table.walls[0].distance;
  const corners = table.corners.map(([x, y]) => [x * grown, y * grown]);
  const [first, last] = [corners[0], corners[corners.length - 1]];
  line(pen, [(first[0] + last[0]) / 2, (first[1] + last[1]) / 2]);
  corners.forEach((point, n) => pen.arcTo(...point, ...corners[(n + 1) % corners.length], FRAME * 0.85));
  pen.closePath();
}

function centre(pen, table) {
  const outer = table.outer_circle_radius;
  const inner = outer * 0.88;
  circle(pen, 0, 0, outer);
  stroke(pen, INK, 0.0026);
  circle(pen, 0, 0, inner);
  stroke(pen, RED, 0.0012);
  for (let point = 0; point < 16; point++) {
    pen.rotate(TURN / 16);
    const [tip, waist] = [inner * (point % 2 ? 0.96 : 0.66), inner * 0.3];
    for (const side of [1, -1]) {
      line(pen, [0, 0], [waist, side * waist * 0.2], [tip, 0]);
      fill(pen, (point % 2 ? RED : INK) + (side > 0 ? "70" : "38"));
    }
    circle(pen, (outer + inner) / 2, 0, outer * 0.022);
    fill(pen, point % 2 ? RED : INK);
  }
  circle(pen, 0, 0, table.centre_circle_radius);
  fill(pen, "#c8584a");
  stroke(pen, INK, 0.001);
}

function baseLine(pen, table, left, right) {
  const radius = table.base_circle_radius;
  const out = Math.hypot(left[0] + right[0], left[1] + right[1]) / 2;
  const half = Math.hypot(left[0] - right[0], left[1] - right[1]) / 2;
  for (const [x, width] of [[out + radius - 0.0014, 0.0042], [out - radius, 0.0016]]) {
    line(pen, [x, -half], [x, half]);
    stroke(pen, INK, width);
  }
  for (const y of [-half, half]) {
    circle(pen, out, y, radius);
    stroke(pen, INK, 0.0016);
    circle(pen, out, y, radius * 0.7);
    fill(pen, "#c8584a");
  }
}

function corner(pen, table, out) {
  const [tip, curl, radius] = [out - 0.062, 0.03, table.pocket_radius];
  const tail = tip - (table.walls.length === 4 ? 0.267 : 0.22);
  line(pen, [tip, 0], [tail, 0]);
  stroke(pen, INK, 0.0014);
  line(pen, [tip + 0.006, 0], [tip - 0.013, 0.0055], [tip - 0.009, 0], [tip - 0.013, -0.0055]);
  fill(pen, INK);
  pen.beginPath();
  pen.arc(tail + curl, 0, curl, 0.75, TURN - 0.75);
  stroke(pen, INK, 0.0014);
  for (const side of [1, -1]) {
    circle(pen, tail + curl + curl * Math.cos(0.75), side * curl * Math.sin(0.75), 0.0028);
    fill(pen, RED);
  }
  circle(pen, out, 0, radius + 0.0035);
  fill(pen, "#7a431440");
  circle(pen, out, 0, radius);
  const depth = pen.createRadialGradient(out - 0.004, 0, 0, out, 0, radius);
  fill(pen, shaded(depth, [0, "#2e2118"], [0.7, "#120b06"], [1, "#000"]));
  pen.clip();
  for (let across = -radius * 2; across < radius * 2; across += 0.008) {
    for (const lean of [1, -1]) {
      line(pen, [out + across - radius, -lean * radius], [out + across + radius, lean * radius]);
      stroke(pen, "#e9c8911f", 0.0008);
    }
  }
}

function rail(pen, table, inside) {
  const spread = Math.tan(Math.PI / table.walls.length);
  const strip = (from, to) => line(pen, [from, -from * spread], [to, -to * spread], [to, to * spread], [from, from * spread]);
  const outside = inside + FRAME;
  strip(inside - 0.016, inside);
  fill(pen, shaded(pen.createLinearGradient(inside - 0.016, 0, inside, 0), [0, "#3a1c0800"], [0.6, "#3a1c081c"], [1, "#3a1c0866"]));
  strip(inside, outside + 0.002);
  pen.save();
  pen.clip();
  pen.rotate(TURN / 4);
  pen.drawImage(rosewood, -outside * spread, -outside - 0.002, 2 * outside * spread, FRAME + 0.002);
  pen.restore();
  const round = pen.createLinearGradient(inside, 0, outside, 0);
  fill(pen, shaded(round, [0, "#000a"], [0.07, "#ffd9a84d"], [0.2, "#ffd9a814"], [0.62, "#0000"], [0.8, "#ffd9a81a"], [1, "#0009"]));
}

function mitre(pen, table, out) {
  const across = FRAME / Math.cos(Math.PI / table.walls.length);
  line(pen, [out + 0.001, 0], [out + across, 0]);
  stroke(pen, "#0007", 0.001);
  const x = out + across * 0.42;
  circle(pen, x, 0, 0.0062);
  fill(pen, shaded(pen.createRadialGradient(x, 0, 0, x, 0, 0.0062), [0, "#fbe7a6"], [0.6, "#c9962e"], [1, "#6b4710"]));
}
