// The bracket's extras: where the marked team plays next, opening at the round in play, and saving a picture.

const LONGEST_SIDE = 4096; // Phones refuse a larger canvas.

async function showNext() {
  const box = document.querySelector("[data-next]");
  const response = box && (await fetch(box.dataset.next).catch(() => null));
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").body;
  if (fresh.innerHTML !== box.innerHTML) box.replaceChildren(...fresh.childNodes);
}

function openAtThePresent(band) {
  const marked = [...band.querySelectorAll(".marked")].at(-1);
  const card = marked ?? band.querySelector(".live, .ready, .waiting");
  if (!card) return;
  const [frame, box] = [band, card].map((element) => element.getBoundingClientRect());
  if (box.left < frame.left || box.right > frame.right) {
    band.scrollBy({ left: (box.left + box.right - frame.left - frame.right) / 2, behavior: "instant" });
  }
}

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
  const link = event.target.closest("a#picture");
  if (!link) return;
  event.preventDefault();
  savePicture(link).catch(() => location.assign(link.href));
});
document.addEventListener("live:updated", showNext);
document.querySelectorAll(".scroll:has(.bracket)").forEach(openAtThePresent);
showNext();
