// The canvas: which way the board is turned, what lies on it, and showing a move.
import { FRAME, TURN, paintBoard, reach } from "./board.js";
import { drawAim, drawBaseLine, drawPaths, drawPull, spotOn } from "./guide.js";
import { MARGIN, paintMan } from "./men.js";
import { STRIKER, discsAt, duration } from "./motion.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export class Stage {
  /** The seat in turn; its `aim` (place, and perhaps angle and power); the finger's `pull`; the long aim's `paths`. */
  turn = null;
  aim = null;
  pull = null;
  paths = null;
  _discs = [];
  _angle = 0;
  _letters = {};
  _men = new Map();
  _board;
  _asked = false;

  constructor(canvas, table, seats) {
    Object.assign(this, { canvas, table, seats });
    new ResizeObserver(() => this._resize()).observe(canvas);
  }

  /** The spot on the board under a pointer. */
  spot({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const scale = (2 * reach(this.table)) / box.width;
    return rotated([(clientX - box.x - box.width / 2) * scale, (box.y + box.height / 2 - clientY) * scale], -this._angle);
  }

  /** Metres in one CSS pixel. */
  get unit() {
    return (2 * reach(this.table)) / this.canvas.clientWidth;
  }

  lay({ discs, turn, sides }) {
    if (this.table.walls.length > 4) this._letters = Object.fromEntries(sides.map(({ colour }) => [colour.key, colour.letter]));
    this._discs = discs;
    this.canvas.dataset.discs = JSON.stringify(discs.map(({ colour, x, y }) => [colour, x, y]));
    this.set({ turn, aim: null, pull: null, paths: null });
  }

  set(changes) {
    Object.assign(this, changes);
    if (this._asked) return;
    this._asked = true;
    requestAnimationFrame(() => {
      this._asked = false;
      this._draw();
    });
  }

  /** Bring a seat's base line to the bottom. */
  async face(seat, atOnce) {
    const [x, y] = this.table.base_lines[seat].ahead;
    const from = this._angle;
    const whole = TURN / 4 - Math.atan2(y, x) - from;
    const by = whole - TURN * Math.round(whole / TURN);
    this.canvas.dataset.facing = seat;
    if (!atOnce && Math.abs(by) > 0.01) {
      await this._animate(0.65, (time) => (this._angle = from + (by * (1 - Math.cos((Math.PI * time) / 0.65))) / 2));
    }
    this._angle = from + by;
    this.set({});
  }

  /** Replay a move from the discs as they lie. Someone else's is first shown being aimed. */
  async play({ seat, shot, motion, racked }, { isOwn, sound }) {
    if (stillness.matches || !shot) return pause(isOwn ? 0 : 350);
    if (!isOwn) {
      this.set({ turn: seat, aim: { ...shot, bare: true } });
      await pause(650);
    }
    this.set({ aim: null, pull: null, paths: null });
    sound?.(motion);
    const before = this._discs;
    await this._animate(duration(motion), (time) => (this._discs = discsAt(this.table, before, motion, time)));
    await pause(racked ? 1400 : 200);
  }

  async _animate(seconds, step) {
    const began = performance.now();
    for (let time = 0; time < seconds && !stillness.matches; ) {
      await new Promise(requestAnimationFrame);
      time = Math.min(seconds, (performance.now() - began) / 1000);
      step(time);
      this._draw();
    }
  }

  _resize() {
    const pixels = Math.round(this.canvas.clientWidth * devicePixelRatio);
    if (!pixels || pixels === this._board?.width) return;
    this.canvas.width = this.canvas.height = pixels;
    this._board = paintBoard(this.table, pixels);
    this._men.clear();
    this._draw();
  }

  _draw() {
    if (!this._board) return;
    const { table, aim, unit } = this;
    const pen = this.canvas.getContext("2d");
    const [half, edge] = [this.canvas.width / 2, reach(table)];
    // While it turns, the board shrinks so that its corners stay in view.
    const widest = Math.max(...table.corners.flatMap((corner) => rotated(corner, this._angle).map(Math.abs)));
    const scale = (half / edge) * Math.min(1, table.walls[0].distance / widest);
    const inMetres = () => {
      pen.setTransform(scale, 0, 0, -scale, half, half);
      pen.rotate(this._angle);
    };
    const inPixelsAt = (spot) => {
      const [x, y] = rotated(spot, this._angle);
      pen.setTransform(1, 0, 0, 1, half + x * scale, half - y * scale);
    };
    pen.resetTransform();
    pen.clearRect(0, 0, 2 * half, 2 * half);
    pen.lineCap = pen.lineJoin = "round";
    inMetres();
    pen.scale(1, -1);
    pen.drawImage(this._board, -edge, -edge, 2 * edge, 2 * edge);
    inMetres();
    const base = table.base_lines[this.turn];
    if (base) drawBaseLine(pen, table, base);
    if (this.paths) drawPaths(pen, table, this.paths, unit);
    table.base_lines.forEach(({ ahead }, seat) => {
      inPixelsAt(ahead.map((part) => -part * (edge - FRAME / 2)));
      this._name(pen, seat, rotated(ahead, this._angle), scale);
    });
    const [x, y] = aim && base ? spotOn(base, aim.place) : [];
    for (const disc of x === undefined ? this._discs : [...this._discs, { id: STRIKER, colour: "striker", x, y }]) {
      inPixelsAt([disc.x, disc.y]);
      this._man(pen, disc, scale);
    }
    inMetres();
    if (this.pull) drawPull(pen, this.pull, unit);
    if (base && aim?.power) drawAim(pen, table, this._discs, base, aim, unit);
  }

  _man(pen, { id, colour, sunk = 0 }, scale) {
    const radius = id === STRIKER ? this.table.striker_radius : this.table.man_radius;
    if (!this._men.has(colour)) this._men.set(colour, paintMan(colour, (radius * this.canvas.width) / reach(this.table), this._letters[colour]));
    const size = radius * scale * MARGIN * (1 - 0.45 * sunk);
    pen.globalAlpha = 1 - sunk;
    pen.drawImage(this._men.get(colour), -size, -size, 2 * size, 2 * size);
    pen.globalAlpha = 1;
  }

  /** Along the frame, and never upside down. */
  _name(pen, seat, [x, y], scale) {
    const slope = Math.atan2(x, y);
    pen.rotate(Math.abs(slope) > TURN / 4 + 0.01 ? slope + Math.PI : slope);
    pen.font = `600 ${FRAME * scale * 0.58}px system-ui, sans-serif`;
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", fillStyle: seat === this.turn ? "#ffd84d" : "#e9c891b3" });
    // Isolated, since the canvas runs left to right and a name may not.
    pen.fillText(`\u2068${this.seats[seat].name}\u2069`, 0, FRAME * scale * 0.04, 0.38 * scale);
  }
}

function rotated([x, y], angle) {
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}
