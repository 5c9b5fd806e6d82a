// The bracket's extras: where the marked team plays next, and opening at the round in play.
import "./picture.js";

async function showNext() {
  const box = document.querySelector("[data-next]");
  const response = box && (await fetch(box.dataset.next).catch(() => null));
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").body;
  if (fresh.innerHTML !== box.innerHTML) box.replaceChildren(...fresh.childNodes);
}

function openAtThePresent(band) {
  const marked = [...band.querySelectorAll("li.marked")].pop();
  const card = marked ?? band.querySelector(".live, .ready, .waiting");
  if (!card) return;
  const [frame, box] = [band, card].map((element) => element.getBoundingClientRect());
  if (box.left < frame.left || box.right > frame.right) {
    band.scrollBy({ left: (box.left + box.right - frame.left - frame.right) / 2 });
  }
}

document.addEventListener("live:updated", showNext);
for (const bracket of document.querySelectorAll(".scroll .bracket")) openAtThePresent(bracket.closest(".scroll"));
showNext().then(() => {
  const mine = [...document.querySelectorAll("#draw li.marked")].pop()?.closest(".match-card");
  if (mine && !scrollY && mine.getBoundingClientRect().bottom > innerHeight) scrollBy(0, mine.getBoundingClientRect().bottom - innerHeight + 24);
});
