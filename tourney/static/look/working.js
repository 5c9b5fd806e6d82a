// Whatever takes more than a moment says that it is being worked on, and for how long so far.

const PATIENCE_MS = 1000;
const notice = document.getElementById("working");
let timer = null;

function count(shown) {
  const began = Date.now();
  return shown.ownerDocument.defaultView.setInterval(() => {
    shown.hidden = false;
    shown.querySelector(".figure").textContent = Math.round((Date.now() - began) / 1000);
  }, PATIENCE_MS);
}

function stop() {
  clearInterval(timer);
  notice.hidden = true;
}

window.addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || form.getAttribute("method") !== "post" || form.querySelector("[data-working]")) return;
  stop();
  timer = count(notice);
});
window.addEventListener("pageshow", stop);
notice.addEventListener("click", stop);

// A new tab would stay blank until its printout arrives.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[target=_blank]");
  const tab = link?.pathname.endsWith(".pdf") && !event.ctrlKey && !event.metaKey && window.open();
  if (!tab) return;
  event.preventDefault();
  const look = document.querySelector("link[rel=stylesheet]");
  tab.document.head.append(Object.assign(tab.document.createElement("link"), { rel: look.rel, href: look.href }));
  count(tab.document.body.appendChild(notice.cloneNode(true)));
  tab.location = link.href;
});
