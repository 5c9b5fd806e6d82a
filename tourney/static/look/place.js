// A [data-keep-place] button comes back to the same spot in a long list, so that a desk can work down it.
// The distance is from the page's end, because a notice appears at its top.

const KEY = "place";
// The second half of a slow double tap lands on the next page, where another team's button may stand.
const SETTLING_MS = 500;
const root = document.documentElement;

window.addEventListener("submit", ({ submitter, defaultPrevented }) => {
  if (defaultPrevented || !submitter?.hasAttribute("data-keep-place")) return;
  sessionStorage.setItem(KEY, JSON.stringify([location.pathname, scrollY && root.scrollHeight - scrollY]));
});

const [path, fromEnd] = JSON.parse(sessionStorage.getItem(KEY)) ?? [];
sessionStorage.removeItem(KEY);
// A refused form is shown at its action's address, and so stays at the top with its reason.
if (path === location.pathname) {
  if (fromEnd) scrollTo(0, root.scrollHeight - fromEnd);
  root.classList.add("settling");
  setTimeout(() => root.classList.remove("settling"), SETTLING_MS);
}
