// The browser keeps the pad's page for a day, so that it opens with no network. An upgrade must still reach it.
import { setup } from "./dom.js";
import { link } from "./link.js";

const RETRY_MS = 10_000;

let notBefore = 0;

export async function refreshIfOld(isAtRest) {
  if (link.version === setup.version || performance.now() < notBefore || !isAtRest()) return;
  notBefore = performance.now() + RETRY_MS;
  // Fetching it first replaces the kept copy, and shows that a reload will neither fail nor bring this page back.
  const page = await fetch(location.pathname, { cache: "reload" }).then((answer) => answer.text()).catch(() => "");
  if (page.includes(link.version) && isAtRest()) location.reload();
}
