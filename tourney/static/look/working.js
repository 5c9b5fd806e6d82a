// Whatever takes more than a moment says that it is being worked on, and for how long so far. Until then it takes
// no second press. A form's data-progress is an address that says how much of it is done.

const PATIENCE_MS = 1000;
const TICK_MS = 250;
const notice = document.getElementById("working");
let awaited = null;
let stopCounting = null;

// A download leaves the page as it was. The only sign that it has come is a new value of this cookie.
const lastDownload = () => document.cookie.match(/\btourney_download=(\w+)/)?.[1];

function count(shown, whenDownloaded) {
  const [began, before, page] = [performance.now(), lastDownload(), shown.ownerDocument];
  const timer = page.defaultView.setInterval(() => {
    if (![before, undefined].includes(lastDownload())) return whenDownloaded();
    const waited = performance.now() - began;
    if (waited < PATIENCE_MS) return;
    // Everything outside an open dialog is dimmed and out of reach.
    const home = page.querySelector("dialog[open]") ?? page.body;
    if (shown.parentNode !== home) home.append(shown);
    shown.querySelector("[data-seconds]").textContent = Math.floor(waited / 1000);
    shown.hidden = false;
  }, TICK_MS);
  return () => {
    page.defaultView.clearInterval(timer);
    shown.hidden = true;
  };
}

function showDone(done, total) {
  const bar = notice.querySelector("progress");
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
  notice.querySelector("[data-done]").textContent = total ? `${done} / ${total}` : "";
}

async function followProgress(form) {
  try {
    const { done, total } = await (await fetch(form.dataset.progress)).json();
    if (total && awaited === form) showDone(done, total);
  } catch {
    // The form's own answer will say what went wrong.
  }
  if (awaited === form) setTimeout(followProgress, TICK_MS, form);
}

/** `what` is the form or the address that must not be asked for again meanwhile. Returns what ends the count. */
export function startWaiting(what = null) {
  stopCounting?.();
  showDone();
  awaited = what;
  stopCounting = count(notice, stopWaiting);
  return stopCounting;
}

function stopWaiting() {
  stopCounting?.();
  awaited = null;
  for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
}

// A new tab would stay blank until its printout arrives.
function openPrintout(event, link) {
  const tab = window.open();
  if (!tab) return;
  event.preventDefault();
  const look = document.querySelector("link[rel=stylesheet]");
  tab.document.head.append(Object.assign(tab.document.createElement("link"), { rel: look.rel, href: look.href }));
  Object.assign(tab.document.documentElement, { lang: document.documentElement.lang, dir: document.dir });
  const copy = tab.document.body.appendChild(notice.cloneNode(true));
  copy.querySelector("button").onclick = () => tab.close();
  const stop = count(copy, () => stop());
  tab.location = link.href;
}

window.addEventListener("submit", (event) => {
  const form = event.target;
  const method = form.getAttribute("method");
  if (event.defaultPrevented || method === "dialog") return;
  // A search may be asked again in other words, and one that only scrolls the page is never answered.
  if (method !== "post") return void (form.getAttribute("action")?.includes("#") || startWaiting());
  // A live update may have taken the attribute away.
  if (awaited === form || form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  startWaiting(form);
  if (form.dataset.progress) setTimeout(followProgress, TICK_MS, form);
});

window.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link?.host !== location.host) return;
  const target = link.target || document.querySelector("base")?.target;
  if (target) return void (link.pathname.endsWith(".pdf") && openPrintout(event, link));
  if (link.href.startsWith(`${location.href.split("#")[0]}#`)) return;
  if (awaited === link.href) event.preventDefault();
  else startWaiting(link.href);
});

window.addEventListener("pageshow", ({ persisted }) => persisted && stopWaiting());
// A page is not told when the browser's Stop is pressed, so there must be a way out by hand.
window.addEventListener("keydown", ({ key }) => key === "Escape" && stopWaiting());
notice.querySelector("button").addEventListener("click", stopWaiting);
