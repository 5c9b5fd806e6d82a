// Pictures of the men, the queen and the striker, lit from the top left.
import { TURN, circle, fill, shaded, stroke } from "./board.js";

/** How much wider a picture is than its disc, to leave room for the shadow. */
export const MARGIN = 1.5;
const OWN = { queen: "#c81e1e", striker: "#f4fafd", white: "#fff7e3" };

function paintOf(colour) {
  const probe = document.body.appendChild(Object.assign(document.createElement("span"), { className: `colour-${colour}` }));
  const style = getComputedStyle(probe);
  const paint = [OWN[colour] ?? style.getPropertyValue("--colour"), style.getPropertyValue("--on-colour")];
  probe.remove();
  return paint;
}

/** `radius` is in pixels. A `letter` tells teams apart where there are more colours than two. */
export function paintMan(colour, radius, letter) {
  const size = Math.ceil(2 * radius * MARGIN);
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const pen = canvas.getContext("2d");
  const [body, ink] = paintOf(colour);
  pen.setTransform(radius, 0, 0, radius, size / 2, size / 2);
  circle(pen, 0.12, 0.2, 1.25);
  fill(pen, shaded(pen.createRadialGradient(0.12, 0.2, 0.7, 0.12, 0.2, 1.25), [0, "#2a140699"], [1, "#2a140600"]));
  circle(pen, 0, 0, 1);
  fill(pen, body);
  if (colour === "striker") inlay(pen);
  else turn(pen, letter);
  circle(pen, 0, 0, 1);
  fill(pen, shaded(pen.createRadialGradient(-0.4, -0.45, 0, -0.1, -0.1, 1.2), [0, "#ffffff59"], [0.5, "#ffffff00"], [0.75, "#2a140610"], [1, "#2a14066b"]));
  circle(pen, 0, 0, 0.97);
  stroke(pen, "#2a1406b3", 0.07);
  pen.beginPath();
  pen.arc(0, 0, 0.82, 3.45, 4.5);
  pen.lineCap = "round";
  stroke(pen, "#ffffffa6", 0.1);
  if (letter) {
    pen.resetTransform();
    Object.assign(pen, { font: `700 ${radius * 1.15}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle", fillStyle: ink });
    pen.fillText(letter, size / 2, size / 2 + radius * 0.07);
  }
  return canvas;
}

/** The grooves that a lathe leaves. */
function turn(pen, letter) {
  for (const radius of letter ? [] : [0.66, 0.3]) {
    circle(pen, 0, 0, radius);
    stroke(pen, shaded(pen.createLinearGradient(-radius, -radius, radius, radius), [0.1, "#2a1406a0"], [0.55, "#2a140630"], [0.9, "#ffffff80"]), 0.13);
  }
}

function inlay(pen) {
  circle(pen, 0, 0, 0.72);
  stroke(pen, "#0f6c8c", 0.14);
  for (let petal = 0; petal < 8; petal++) {
    pen.beginPath();
    const angle = (petal * TURN) / 8;
    pen.ellipse(0.34 * Math.cos(angle), 0.34 * Math.sin(angle), 0.2, 0.09, angle, 0, TURN);
    fill(pen, "#1590b3");
  }
  circle(pen, 0, 0, 0.13);
  fill(pen, "#e2a520");
}
