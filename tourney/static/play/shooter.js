// The shot being made on this device, whichever control it comes from.
import { spotOn } from "./guide.js";

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Shooter {
  /** The aim that the keys and sliders keep from turn to turn. */
  held = { angle: 90, power: 0.6 };
  place = 0.5;
  _scene = null;
  _showsHeld = false;
  _dragged = null;

  /** `onChange` hears the aim, or null, and `onShot` the shot. */
  constructor(stage, settings, { onChange, onShot }) {
    Object.assign(this, { stage, settings, onChange, onShot });
  }

  get isReady() {
    return this._scene !== null;
  }

  get base() {
    return this.stage.table.base_lines[this._scene.turn];
  }

  get spot() {
    return spotOn(this.base, this.place);
  }

  /** Take the turn in `scene`, or with null give it up. */
  take(scene) {
    if (scene?.seq === this._scene?.seq) return;
    this._scene = scene;
    this._dragged = null;
    if (scene) this.slide(this.place);
  }

  /** To the nearest place where the striker fits. With a `way`, it hops over a man on the line. */
  slide(wanted, way = 0) {
    if (!this.isReady) return;
    const places = this._scene.free.map(([low, high]) => clamp(wanted, low, high));
    const onward = places.filter((place) => (place - this.place) * way > 0);
    this.place = (onward.length ? onward : places).reduce((a, b) => (Math.abs(a - wanted) <= Math.abs(b - wanted) ? a : b));
    this.show();
  }

  point(shot, pull = null) {
    [this._dragged, this._showsHeld] = [shot, false];
    this.stage.set({ pull });
    this.show();
  }

  nudge({ place = 0, angle = 0, power = 0 }) {
    this.hold({ angle: this.held.angle + angle, power: this.held.power + power });
    this.slide(this.place + place, place);
  }

  hold({ angle, power }) {
    const round = ((angle + 450) % 360) - 90;
    this.held = { angle: this.stage.table.forwards_only ? clamp(angle, 1, 179) : round, power: clamp(power, 0.05, 1) };
    this._showsHeld = true;
    this.show();
  }

  shoot(shot) {
    if (!this.isReady || this._isBackwards(shot)) return;
    const after = this._scene.seq;
    this.take(null);
    this.stage.set({ aim: { ...shot, place: this.place, bare: true }, paths: null });
    this.onShot({ ...shot, place: this.place, after });
  }

  show() {
    if (!this.isReady) return;
    const shot = this._dragged ?? (this._showsHeld || this.settings.aiming === "sliders" ? this.held : null);
    const refused = shot && this._isBackwards(shot);
    this.stage.set({ aim: { ...shot, place: this.place, refused } });
    this.onChange(shot && !refused ? { ...shot, place: this.place } : null, refused);
  }

  _isBackwards({ angle }) {
    return this.stage.table.forwards_only && !(angle > 0.01 && angle < 179.99);
  }
}
