// The bracket's extras: where the marked team plays next, and opening at the round in play.
import "./picture.js";

const UNHURRIED_MS = 10_000;
let ownCards = "";
let timer = null;

const markedCards = () => [...document.querySelectorAll("#draw li.marked")].map((side) => side.closest(".match-card"));
const ownText = () => markedCards().map((card) => card.textContent).join();

async function showNext() {
  clearTimeout(timer);
  [ownCards, timer] = [ownText(), null];
  const box = document.querySelector("[data-next]");
  const response = box && (await fetch(box.dataset.next).catch(() => null));
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").body;
  if (fresh.innerHTML !== box.innerHTML) box.replaceChildren(...fresh.childNodes);
}

// Others' news can only move the team's place in the queue, so a hall of phones need not ask at once.
function updateNext() {
  if (ownText() !== ownCards) showNext();
  else if (!timer) timer = setTimeout(showNext, UNHURRIED_MS);
}

// Everyone's bracket is fetched in place of the team's, and marked here. It will not do if the team has moved off it.
function mark(event) {
  const { team } = document.querySelector("[data-team]").dataset;
  const own = event.detail.querySelectorAll(`#draw [data-entry="${team}"]`);
  if (!own.length && document.querySelector("#draw .marked")) event.preventDefault();
  for (const element of own) element.classList.add("marked");
  for (const link of event.detail.querySelectorAll('#draw a[href^="?"]')) {
    const query = new URLSearchParams(link.getAttribute("href"));
    query.set("team", team);
    link.setAttribute("href", `?${query}`);
  }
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

document.addEventListener("live:alike", mark);
document.addEventListener("live:updated", updateNext);
for (const bracket of document.querySelectorAll(".scroll .bracket")) openAtThePresent(bracket.closest(".scroll"));
showNext().then(() => {
  const mine = markedCards().pop();
  if (mine && !scrollY && mine.getBoundingClientRect().bottom > innerHeight) scrollBy(0, mine.getBoundingClientRect().bottom - innerHeight + 24);
});
