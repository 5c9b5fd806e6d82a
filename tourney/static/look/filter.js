// <input data-filter="#list"> hides the items of #list that lack any of the words typed.
// An item's data-filter-also has further words that find it.
import { keepUp } from "./changes.js";

/** Text as it is compared: without case, the marks inside names and numbers, Latin accents and Arabic vowel marks. */
export function plain(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f\u064b-\u065f.'’+()-]/g, "").toLowerCase();
}

function itemsOf(list) {
  const named = list.querySelectorAll("[data-filter-item]");
  return named.length ? named : (list.querySelector("tbody") ?? list).children;
}

function filter(input) {
  const list = document.querySelector(input.dataset.filter);
  if (!list) return;
  const words = plain(input.value).split(/\s+/).filter(Boolean);
  let found = words.length === 0;
  for (const item of itemsOf(list)) {
    const text = words.length ? plain(`${item.dataset.filterItem || item.textContent} ${item.dataset.filterAlso ?? ""}`) : "";
    item.hidden = !words.every((word) => text.includes(word));
    found ||= !item.hidden;
  }
  const nothing = input.parentElement.querySelector("[data-filter-empty]");
  if (nothing) nothing.hidden = found;
}

const refresh = keepUp(() => document.querySelectorAll("[data-filter]").forEach(filter));
document.addEventListener("input", ({ target }) => target.matches("[data-filter]") && refresh());
