// Buttons that need no server: data-print, data-open="#dialog" and data-close.

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) window.print();
  target.closest("[data-close]")?.closest("dialog").close();
  const opener = target.closest("[data-open]");
  if (opener) document.querySelector(opener.dataset.open).showModal();
});
