// Shows the page afresh when someone sits down or the game begins.
import { call, follow } from "./link.js";

const { version, urls } = JSON.parse(document.getElementById("waiting").dataset.setup);
let leaving = false;

// A reload must not cut short a form that is on its way.
addEventListener("submit", ({ defaultPrevented }) => (leaving ||= !defaultPrevented));
follow(urls.live, async () => {
  const news = await call(urls.room).catch(() => null);
  if (news?.version > version && !leaving) {
    leaving = true;
    location.replace(urls.page);
  }
});
