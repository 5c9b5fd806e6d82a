// Sends the control room's [data-stay] buttons without leaving the page, which would silence the bell.
// The live stream then brings the change.
import { startWaiting } from "../look/working.js";

const SHOWN_MS = 6000;
const toast = document.querySelector("[data-toast]");
let timer;

function say(notice) {
  toast.replaceChildren(...(notice ? [notice] : []));
  clearTimeout(timer);
  timer = setTimeout(() => toast.replaceChildren(), SHOWN_MS);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || !event.submitter?.hasAttribute("data-stay")) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  const answered = startWaiting();
  try {
    const body = new URLSearchParams(new FormData(form));
    if (event.submitter.name) body.set(event.submitter.name, event.submitter.value);
    const reply = await fetch(form.getAttribute("action"), { method: "POST", body });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (page.querySelector("[data-toast]")) say(page.querySelector("main > .notice"));
    else if (reply.ok) location.assign(reply.url); // The sign-in has ended.
    else say(unsent());
  } catch {
    say(unsent());
  } finally {
    form.removeAttribute("aria-busy");
    answered();
  }
});

function unsent() {
  return document.querySelector("[data-unsent]").content.cloneNode(true);
}
