// Buttons that need no server: data-print, data-open="#dialog" and data-close.

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) window.print();
  target.closest("[data-close]")?.closest("dialog").close();
  const opener = target.closest("[data-open]");
  if (opener) document.querySelector(opener.dataset.open).showModal();
});

// On a phone the tabs scroll sideways, and the current one may start out of sight.
const tab = document.querySelector(".tabs [aria-current]");
if (tab) {
  const { left, width } = tab.getBoundingClientRect();
  tab.parentElement.scrollBy(left + width / 2 - tab.parentElement.clientWidth / 2, 0);
}
