// Keeps a page current: when the server says that something changed, fetch the page and swap in what differs.
import { follow, jittered, within } from "./follow.js";
import { morph } from "./morph.js";

const QUIET_MS = 400; // A busy hall changes many times a second.
const REFRESH_MS = 60_000; // Expected times move even when nothing is entered.
const RETRY_MS = 3_000;
const READING_MS = 10_000;

let { live: address, alike } = document.body.dataset;
let busy = false;
let stale = false;
let timer = null;
const served = new Map(regions(document).map((region) => [region.id, region.outerHTML]));
const edited = new WeakSet();

function regions(page) {
  const marked = [...page.querySelectorAll("[data-region][id]")];
  return marked.some((region) => region.closest("main")) ? marked : [...marked, ...page.querySelectorAll("main")];
}

function inUse(region) {
  const focused = document.activeElement;
  const typing = region.contains(focused) && focused.matches("input, select, textarea");
  return typing || region.querySelector("dialog[open]") || [...region.querySelectorAll("form")].some((form) => edited.has(form));
}

// What the last press did is soon old news, on a page that stays open all day.
function dropNotices() {
  if (performance.now() < READING_MS) return;
  for (const notice of document.querySelectorAll("[data-passing]")) notice.remove();
}

const shapeOf = (page) => regions(page).map((region) => region.id).sort().join();

/** Whether a page that many share can stand for this one. Listeners add what is this one's own, or say that it cannot. */
function adopt(page) {
  return shapeOf(page) === shapeOf(document) && document.dispatchEvent(new CustomEvent("live:alike", { detail: page, cancelable: true }));
}

function show(page) {
  dropNotices();
  document.title = page.title;
  const fresh = new Map(regions(page).map((region) => [region.id, region]));
  if (shapeOf(page) !== shapeOf(document)) {
    // The page has changed its shape, as when a draw appears.
    const main = document.querySelector("main");
    if (inUse(main)) return false;
    for (const [id, region] of fresh) served.set(id, region.outerHTML);
    morph(main, page.querySelector("main"));
    return true;
  }
  const changed = regions(document).filter((region) => served.get(region.id) !== fresh.get(region.id).outerHTML);
  const free = changed.filter((region) => !inUse(region));
  for (const region of free) {
    served.set(region.id, fresh.get(region.id).outerHTML);
    morph(region, fresh.get(region.id));
  }
  return free.length === changed.length;
}

async function refresh() {
  stale = true;
  if (busy || document.hidden) return;
  busy = true;
  stale = false;
  let wait = REFRESH_MS;
  try {
    const options = { cache: "no-cache", headers: { "X-Live": "1" }, signal: within(15_000) };
    const response = await fetch(alike ?? location.href, options);
    if (response.status === 503 && response.headers.has("retry-after")) return later(jittered(response.headers.get("retry-after") * 1000));
    if (response.status >= 500) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    delete document.body.dataset.offline;
    if (alike && !adopt(page)) {
      [alike, stale] = [undefined, true];
    } else if (response.ok && page.body.dataset.live) {
      if (show(page)) alike = alike ?? page.body.dataset.alike;
      else wait = RETRY_MS;
      address = page.body.dataset.live;
      document.dispatchEvent(new Event("live:updated"));
    }
  } catch {
    document.body.dataset.offline = "";
    wait = RETRY_MS;
  }
  later(wait);
}

function later(wait) {
  clearTimeout(timer);
  timer = setTimeout(refresh, wait);
  setTimeout(() => {
    busy = false;
    if (stale) refresh();
  }, QUIET_MS);
}

document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("pageshow", (event) => event.persisted && refresh());
document.addEventListener("input", (event) => event.target.form?.method === "post" && edited.add(event.target.form));

follow(() => address, refresh);
timer = setTimeout(refresh, REFRESH_MS);
