// The second half of a double tap must not answer the question that the first half brought up.

const DOUBLE_TAP_MS = 400;
const openDialogs = () => [...document.querySelectorAll("dialog[open]")];
let before = [];

window.addEventListener("click", () => (before = openDialogs()), { capture: true });

window.addEventListener("click", (event) => {
  const path = event.composedPath().filter((node) => node instanceof Element);
  const button = path.find((node) => node.matches("button:not([data-repeats])"));
  if (!button || !event.detail) return;
  const [{ clientX, clientY }, was] = [event, before];
  const shieldIfNeeded = () => {
    const dialogs = openDialogs();
    const asksMore = path.some((node) => node.matches("[data-asks]")) || dialogs.length !== was.length || dialogs.some((one) => !was.includes(one));
    if (!asksMore) return false;
    const shield = Object.assign(document.createElement("div"), { className: "shield" });
    Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
    shield.addEventListener("click", (second) => second.stopPropagation());
    (dialogs.find((one) => !was.includes(one)) ?? dialogs.pop() ?? document.body).append(shield);
    return setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
  };
  // A form is sent, and any question about it opened, only after this listener.
  if (!shieldIfNeeded() || button.form) setTimeout(shieldIfNeeded);
});
