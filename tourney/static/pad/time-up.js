// The end of time fills the screen until it is answered, since the bell may not be heard.
import { button, byId, draw, el, say } from "./dom.js";
import { actionButton } from "./panel.js";

const dialog = byId("time-up");
const answered = new Set();
let open = null;

dialog.addEventListener("close", () => answered.add(open));

export function showTimeUp(screen, pad) {
  const { view, due, held } = screen;
  const bell = due?.prompt && !held && String([view.id, due.label, due.limit, due.since, due.elapsed]);
  if (!bell || answered.has(bell)) return dialog.open && dialog.close();
  open = bell;
  draw(dialog, [bell, screen.offers(due.action)], () => [
    el("p", { class: "zero", "aria-hidden": "true" }, "00:00"),
    el("h2", { id: "time-up-title" }, due.prompt),
    el("div", { class: "actions", onclick: () => (answered.add(bell), dialog.close()) },
      button(say("back_to_play"), () => {}, { kind: "large" }), actionButton(screen, pad, due.action, "large")),
  ]);
  if (!dialog.open) dialog.showModal();
}
