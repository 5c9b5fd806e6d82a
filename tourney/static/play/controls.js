// The sliders, buttons and settings beside the board, and the long aim.
import { listenToPointer } from "./gestures.js";
import { listenToKeys } from "./keys.js";
import { call } from "./link.js";
import { byId, say } from "./panel.js";
import { change, settings } from "./settings.js";
import { Shooter } from "./shooter.js";

const GUIDE_GAP_MS = 70;

export function setUpControls(stage, setup, words, onShot) {
  const shooter = new Shooter(stage, settings, { onChange, onShot });
  const [place, angle, power] = ["place", "angle", "power"].map(byId);
  let wanted = null;
  let asking = false;

  function onChange(shot, refused) {
    place.value = shooter.place * 100;
    // The slider runs from the shooter's left to their right, and angles the other way.
    angle.value = 90 - shooter.held.angle;
    power.value = shooter.held.power * 100;
    const readout = shot && words.aim.replace("{angle}", shot.angle.toFixed(1)).replace("{power}", Math.round(shot.power * 100));
    say("hint", refused ? words.forwards : (readout ?? words[settings.aiming]));
    wanted = settings.longAim ? shot : null;
    if (wanted) askForPaths();
    else stage.set({ paths: null });
  }

  /** One question at a time, always about the latest aim. */
  async function askForPaths() {
    if (asking) return;
    asking = true;
    const asked = wanted;
    const guide = await call(setup.urls.guides, setup.token, asked).catch(() => null);
    if (wanted && shooter.isReady) stage.set({ paths: guide?.motion });
    setTimeout(() => {
      asking = false;
      if (wanted && wanted !== asked && shooter.isReady) askForPaths();
    }, GUIDE_GAP_MS);
  }

  function apply(changes) {
    change(changes);
    byId("sliders").hidden = settings.aiming !== "sliders";
    byId("long-aim").setAttribute("aria-pressed", settings.longAim);
    shooter.show();
  }

  place.addEventListener("input", () => shooter.slide(place.value / 100));
  for (const slider of [angle, power]) {
    slider.addEventListener("input", () => shooter.hold({ angle: 90 - angle.value, power: power.value / 100 }));
  }
  byId("shoot").addEventListener("click", () => shooter.shoot(shooter.held));
  byId("long-aim").addEventListener("click", ({ detail }) => {
    apply({ longAim: !settings.longAim });
    if (detail) stage.canvas.focus({ preventScroll: true }); // So that Space shoots, and does not press it again.
  });
  for (const radio of document.getElementsByName("aiming")) {
    radio.checked = radio.value === settings.aiming;
    radio.addEventListener("change", () => apply({ aiming: radio.value }));
  }
  byId("sound").checked = settings.sound;
  byId("sound").addEventListener("change", ({ target }) => apply({ sound: target.checked }));
  apply({});
  listenToPointer(stage, shooter, settings);
  listenToKeys(shooter);
  return shooter;
}
