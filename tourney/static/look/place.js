// A [data-keep-place] button comes back to the same spot in a long list, so that a desk can work down it.
// The distance is from the page's end, because a notice appears at its top.

const KEY = "place";
const root = document.documentElement;

window.addEventListener("submit", ({ submitter, defaultPrevented }) => {
  if (defaultPrevented || !submitter?.hasAttribute("data-keep-place") || !scrollY) return;
  sessionStorage.setItem(KEY, JSON.stringify([location.pathname, root.scrollHeight - scrollY]));
});

const [path, fromEnd] = JSON.parse(sessionStorage.getItem(KEY)) ?? [];
sessionStorage.removeItem(KEY);
// A refused form is shown at its action's address, and so stays at the top with its reason.
if (path === location.pathname) scrollTo(0, root.scrollHeight - fromEnd);
