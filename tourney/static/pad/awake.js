// Keeping the screen on. Browsers have a way to ask only on https. On a venue's plain http the pad plays one
// blank pixel as a live video, for which Chromium keeps the screen on. No browser tells whether that worked.
import { el, root } from "./dom.js";

const canvas = el("canvas", { width: 2, height: 2 });
const video = el("video", { class: "awake", playsinline: true, "aria-hidden": "true" });
let lock = null;

/** True only where the browser has promised it. */
export const isAwake = () => Boolean(lock) && !lock.released;

export async function stayAwake() {
  if (isAwake() || document.hidden) return;
  // eslint-disable-next-line compat/compat
  lock = await navigator.wakeLock?.request("screen").catch(() => null);
  if (!lock && video.paused && canvas.captureStream) playNothing();
}

function playNothing() {
  video.muted = true;
  video.srcObject ??= canvas.captureStream();
  root.append(video);
  // A stream has no frame until something is drawn.
  const pen = canvas.getContext("2d");
  pen.fillStyle = getComputedStyle(root).getPropertyValue("--ground");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  video.play().catch(() => {});
}
