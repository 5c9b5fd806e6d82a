// The keyboard. Keys go by position, so W and S work on any layout.

export function listenToKeys(shooter) {
  addEventListener("keydown", (event) => {
    const { target, code } = event;
    if (!shooter.isReady || event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog")) return;
    const step = event.shiftKey ? 0.1 : 1;
    const act = {
      ArrowLeft: () => shooter.nudge({ place: -0.02 * step }),
      ArrowRight: () => shooter.nudge({ place: 0.02 * step }),
      ArrowUp: () => shooter.nudge({ angle: step }),
      ArrowDown: () => shooter.nudge({ angle: -step }),
      KeyW: () => shooter.nudge({ power: 0.05 * step }),
      KeyS: () => shooter.nudge({ power: -0.05 * step }),
      Space: () => event.repeat || shooter.shoot(shooter.held),
    }[code];
    // A focused control keeps the keys that work it.
    const taken = code === "Space" ? "button, summary" : code.startsWith("Arrow") ? "#angle, #power, #rulings" : null;
    if (!act || (taken && target.matches(taken))) return;
    event.preventDefault();
    act();
  });
}
