// Saves a [data-picture] link's drawing as a PNG, which chat apps show and an SVG they do not.
import { startWaiting } from "../look/working.js";

const LONGEST_SIDE = 4096; // Phones refuse a larger canvas.

async function savePicture(link) {
  const image = new Image();
  image.src = link.href;
  await image.decode();
  const scale = Math.min(2, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: `${link.download}.png` }).click();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-picture]");
  if (!link) return;
  event.preventDefault();
  const saved = startWaiting();
  savePicture(link).then(saved, () => location.assign(link.href));
});
