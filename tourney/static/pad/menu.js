// Everything that is needed less often than a stroke.
import { byId, draw, el, named } from "./dom.js";
import { actionButton, depthSwitch } from "./panel.js";

function card([headings, ...rows]) {
  const cells = (tag, texts) => el("tr", {}, texts.map((text) => el(tag, {}, named(text))));
  return el("div", { class: "table", tabindex: 0 },
    el("table", {}, el("thead", {}, cells("th", headings)), el("tbody", {}, rows.map((row) => cells("td", row)))));
}

export function showMenu(screen, pad) {
  const { view, depth, notes, busy } = screen;
  const keys = Object.keys(view?.actions ?? {}).filter((key) => view.actions[key].listed !== false && screen.offers(key));
  draw(byId("menu-depths"), [view?.depths, depth], () => view && depthSwitch(screen, pad));
  draw(byId("menu-actions"), [keys, busy], () => keys.map((key) => actionButton(screen, pad, key)));
  draw(byId("menu-card"), [view?.card, view?.warnings], () => view && [
    view.warnings.map((warning) => el("p", { class: "notice warn" }, warning)),
    view.card.length > 0 && card(view.card),
  ]);
  draw(byId("menu-notes"), [view?.subtitle, notes], () => [view && [view.subtitle, el("br")], notes]);
}

// Following the link would bring back the browser's kept copy of the pad, or with no network lose the pad.
byId("languages").addEventListener("click", async (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  const switched = await fetch(link.href, { redirect: "manual" }).catch(() => null);
  if (switched?.type === "opaqueredirect") location.reload();
  else byId("menu").close();
});
