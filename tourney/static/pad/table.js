// The sides, and the table from above. The table is never mirrored, whatever the language.
import { button, byId, chip, draw, el, named, say, svg, tint } from "./dom.js";

const LONG_NAME = 8;

new ResizeObserver(([{ target, contentRect }]) => {
  const { width, height } = contentRect;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  target.style.setProperty("--w", `${width / 100}px`);
  target.style.setProperty("--h", `${height / 100}px`);
  target.classList.toggle("low", height <= 17.5 * rem);
  target.classList.toggle("large", Math.min(width, height) >= 30 * rem);
}).observe(byId("table"));

function point(degrees, radius) {
  const angle = (degrees * Math.PI) / 180;
  return [-radius * Math.sin(angle), radius * Math.cos(angle)].map((part) => Number(part.toFixed(3)));
}

function board({ shape, clockwise }) {
  const corners = shape === "octagon" ? 8 : 4;
  const reach = corners === 8 ? 50 : 64;
  const ring = (radius) => Array.from({ length: corners }, (_, n) => point(((n + 0.5) * 360) / corners, radius));
  return svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" },
    svg("polygon", { class: "wood", points: ring(reach).join(" ") }),
    ring(reach - (corners === 8 ? 6.5 : 8.5)).map(([cx, cy]) => svg("circle", { class: "pocket", cx, cy, r: 2.8 })),
    svg("g", { class: "direction", transform: clockwise ? null : "scale(-1 1)" },
      svg("path", { d: "M-17 -29.4A34 34 0 0 1 17 -29.4" }),
      svg("polygon", { points: "22,-26 14,-26.6 17.8,-33" })));
}

function seat(view, number, { lit, turned, canPick, pick }) {
  const { name, side, plays } = view.seats[number];
  const { colour, name: team } = view.sides[side];
  const step = (360 / view.seats.length) * (view.clockwise ? 1 : -1);
  const [x, y] = point((number + view.moved) * step + turned * (view.shape === "octagon" ? 45 : 90), 1);
  return button([el("b", {}, colour?.letter ?? side + 1), named(name)], () => pick(number), {
    kind: `seat ${tint(colour)} ${plays ? "" : "empty-seat"} ${name.length > LONG_NAME ? "long" : ""}`,
    off: !plays || !canPick,
    pressed: number === lit,
    key: `seat-${number}`,
    "aria-label": name === team ? name : [name, team].join(say("comma")),
    "--x": x,
    "--y": y,
    "--across": Math.round(x),
    "--down": Math.round(y),
  });
}

export function showTable(view, options) {
  const { showsQueen, canPick } = options;
  const shown = view && [view.seats, view.sides, view.queen, view.moved, options];
  draw(byId("table"), shown, () => view && el("div", { class: `plan ${view.shape}` },
    board(view),
    showsQueen && el("p", { class: `queen ${view.queen.where}` }, el("strong", {}, view.queen.headline), named(view.queen.note)),
    view.seats.map((_, number) => seat(view, number, options)),
    canPick && el("p", { class: "hint" }, say("jump_hint"))));
}

function pips(left, total) {
  const men = Array.from({ length: total }, (_, man) => el("span", { class: man < left ? "on" : "" }));
  return el("span", { class: "pips", role: "img", "aria-label": say("left", { count: left }) }, men);
}

export function showSides(view, { lit, stale }) {
  const list = byId("sides");
  list.classList.toggle("stale", stale);
  list.classList.toggle("two", view?.sides.length === 2);
  const inTurn = view?.seats[lit]?.side;
  draw(list, [view?.sides, inTurn, stale], () => view?.sides.map((side, number) =>
    el("li", { class: `${tint(side.colour)} ${number === inTurn ? "in-turn" : ""} ${side.place === 1 ? "first" : ""}` },
      el("span", { class: "who" }, chip(side.colour), named(side.name)),
      el("span", { class: "count" },
        side.place ? el("span", { class: "badge" }, say("place", side)) : side.left !== null && pips(side.left, view.men_each),
        side.note && el("span", { class: "badge warn" }, side.note)),
      el("strong", { class: "figure" }, side.figure, stale && side.figure && "?"))));
}
