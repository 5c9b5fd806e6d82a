// What Safari lacks between versions 14 and 16. Other browsers keep their own.
import { keepUp } from "./changes.js";

// eslint-disable-next-line compat/compat
export const Sound = window.AudioContext ?? window.webkitAudioContext;

async function addDialogs() {
  document.documentElement.classList.add("no-dialogs");
  const { default: polyfill } = await import("../vendor/dialog-polyfill/dialog-polyfill.esm.js");
  keepUp(() => {
    for (const dialog of [...document.querySelectorAll("dialog")].filter((one) => !one.showModal)) {
      polyfill.registerDialog(dialog);
      const { close } = dialog; // Unlike a browser's, it throws if the dialog is closed already.
      dialog.close = (value) => dialog.open && close(value);
    }
  });
}

export const dialogsWork = document.createElement("dialog").showModal ? Promise.resolve() : addDialogs();

// The Enter key also sends a form by a click on its button.
let pressed = null;
document.addEventListener("click", ({ target }) => (pressed = target.closest("button, input[type=submit]")), true);
window.addEventListener("submit", (event) => {
  if (!event.submitter && pressed?.form === event.target && pressed.type === "submit") {
    Object.defineProperty(event, "submitter", { value: pressed });
  }
  pressed = null;
}, true);

HTMLFormElement.prototype.requestSubmit ??= function (submitter) {
  const button = submitter ?? this.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
  button.click();
  if (!submitter) button.remove();
};
