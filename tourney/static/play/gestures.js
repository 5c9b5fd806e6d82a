// Fingers and the mouse: sliding the striker, pulling back, pushing and flicking.

// All in CSS pixels, since a thumb is the same size on any board.
const SLACK = 14;
const GRIP = 30;
const OFF_THE_LINE = 38;
const FULL_PULL = [110, 220];
const FLICK = { least: 36, milliseconds: 220, fullSpeed: 2.4 };

export function listenToPointer(stage, shooter, settings) {
  const { canvas } = stage;
  let drag = null;

  /** In pixels to the shooter's right, and ahead of them. */
  function between(from, to) {
    const [x, y] = shooter.base.ahead;
    const [dx, dy] = [(to[0] - from[0]) / stage.unit, (to[1] - from[1]) / stage.unit];
    return [dx * y - dy * x, dx * x + dy * y];
  }

  function placeUnder(spot) {
    const { left, right } = shooter.base;
    return between(left, spot)[0] / between(left, right)[0];
  }

  function bearing([across, ahead]) {
    return (Math.atan2(ahead, across) * 180) / Math.PI;
  }

  function begin(event) {
    if (drag) return cancel(); // A second finger.
    if (!shooter.isReady || event.button) return;
    const spot = stage.spot(event);
    const onStriker = Math.hypot(...between(shooter.spot, spot)) < GRIP;
    const grip = shooter.place - placeUnder(spot);
    drag = { id: event.pointerId, from: spot, at: event.timeStamp, onStriker, grip, doing: null };
    canvas.setPointerCapture(event.pointerId);
  }

  function move(event) {
    if (event.pointerId !== drag?.id) return;
    if (!shooter.isReady) return cancel();
    const spot = stage.spot(event);
    const [across, ahead] = between(drag.from, spot);
    if (!drag.doing && Math.hypot(across, ahead) < SLACK / 2) {
      drag.at = event.timeStamp; // A flick is timed from when the finger sets off.
      return;
    }
    drag.doing ??= drag.onStriker && Math.abs(across) > 2 * Math.abs(ahead) ? "sliding" : "aiming";
    if (drag.doing === "sliding" && Math.abs(ahead) < OFF_THE_LINE) return shooter.slide(placeUnder(spot) + drag.grip);
    if (drag.doing === "sliding") Object.assign(drag, { doing: "aiming", from: shooter.spot, at: -Infinity });
    if (settings.aiming !== "sliders") aim(spot);
  }

  function aim(spot) {
    const pulled = between(drag.from, spot);
    const full = Math.min(Math.max(canvas.clientWidth * 0.36, FULL_PULL[0]), FULL_PULL[1]);
    const stretch = Math.min(1, (Math.hypot(...pulled) - SLACK) / (full - SLACK));
    const angle = bearing(settings.aiming === "push" ? pulled : pulled.map((part) => -part));
    // Most shots are gentle, so the first half of the pull is the finer.
    drag.shot = stretch > 0 ? { angle, power: 0.04 + 0.96 * stretch ** 1.4 } : null;
    shooter.point(drag.shot, { from: drag.from, to: spot, slack: SLACK * stage.unit });
  }

  function flickOf(event) {
    const swept = between(drag.from, stage.spot(event));
    const [far, took] = [Math.hypot(...swept), event.timeStamp - drag.at];
    if (swept[1] <= 0 || far < FLICK.least || took > FLICK.milliseconds) return null;
    return { angle: bearing(swept), power: Math.min(1, Math.max(0.15, far / took / FLICK.fullSpeed)) };
  }

  function end(event) {
    if (event.pointerId !== drag?.id) return;
    if (!shooter.isReady) return cancel();
    const shot = drag.doing === "aiming" && settings.aiming !== "sliders" && (flickOf(event) ?? drag.shot);
    const place = placeUnder(drag.from);
    const isTapOnLine = !drag.doing && Math.abs(between(shooter.spot, drag.from)[1]) < GRIP && place > -0.1 && place < 1.1;
    const slides = isTapOnLine && !drag.onStriker;
    cancel();
    if (shot) shooter.shoot(shot);
    else if (slides) shooter.slide(place);
  }

  function cancel() {
    if (drag?.doing === "aiming") shooter.point(null);
    drag = null;
  }

  canvas.addEventListener("pointerdown", begin);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerup", end);
  canvas.addEventListener("pointercancel", cancel);
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (event.pointerType !== "touch") cancel();
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
}
