// Tells someone who plays while they wait that their real match has been called.
import { ring, unlock } from "../look/bell.js";
import { settings } from "./settings.js";

// The page asked for is cached on the server, and a stream would take one of the browser's six connections.
const EVERY_MS = 4000;
const box = document.querySelector("[data-call]");
const dialog = box.closest("dialog");
let told = "";

async function look() {
  if (document.hidden) return;
  const response = await fetch(box.dataset.call, { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const call = page.querySelector("[data-status=called], [data-status=playing]");
  if ((call?.textContent ?? "") === told) return;
  told = call?.textContent ?? "";
  if (!call) return dialog.close();
  box.replaceChildren(call);
  if (!dialog.open) dialog.showModal();
  if (settings.sound) ring();
}

addEventListener("pointerup", unlock);
document.addEventListener("visibilitychange", look);
setInterval(look, EVERY_MS);
look();
