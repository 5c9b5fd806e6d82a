// Shows the page afresh when someone sits down or the game begins.
import { call, follow } from "./link.js";

const room = JSON.parse(document.getElementById("waiting").dataset.room);
let leaving = false;

// A reload must not cut short a form that is on its way.
addEventListener("submit", ({ defaultPrevented }) => (leaving ||= !defaultPrevented));
follow(room, async () => {
  const news = await call({ room }, "").catch(() => room);
  if (news.version > room.version && !leaving) {
    leaving = true;
    location.replace(`/play/${room.id}`);
  }
});
