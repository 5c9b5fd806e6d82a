// What the last entry means, or why it is not yet on the record.
import { byId, draw, el, say } from "./dom.js";
import * as outbox from "./outbox.js";

function message({ view, stale, link }) {
  const refused = outbox.refused().pop();
  if (refused && (refused.match !== view?.id || (refused.serverSeq ?? refused.after) >= view.seq || view.held) && !stale) {
    const headline = refused.status === "handed" ? say("handed") : say("not_taken", { entry: refused.label });
    return { tone: "bad", headline, detail: refused.reason, clause: say("see_refused"), opens: "#unsent" };
  }
  if (stale) {
    const last = outbox.standing(view.id).pop();
    const detail = last ? say("last_tap", { entry: last.label }) : say("stale_detail");
    return { tone: "stale", headline: link.barred || say("stale"), detail, opens: "#unsent" };
  }
  return { ...(view?.told ?? { headline: link.table?.previous || view?.subtitle }), opens: "#why" };
}

export function showRuling(screen) {
  const shown = message(screen);
  const { tone = "", headline, detail, reason, clause, opens } = shown;
  byId("ruling").className = `ruling ${tone}`;
  byId("ruling").hidden = !headline;
  byId("told").dataset.open = opens;
  draw(byId("told"), shown, () => el("span", {}, el("strong", {}, headline), " ", detail, " ", clause && el("span", { class: "muted" }, clause)));
  draw(byId("why-words"), shown, () => [
    el("p", {}, el("strong", {}, headline), " ", detail), reason && el("p", {}, reason), clause && el("p", { class: "muted" }, clause),
  ]);
}

export function showSaved({ link, busy }) {
  const [waiting, refused] = [outbox.waiting().length, outbox.refused().length];
  const [tone, text] =
    waiting && !busy ? ["warn", say("unsent", { count: waiting })]
    : refused ? ["bad", say("refused", { count: refused })]
    : busy ? ["", say("saving")]
    : link.online ? ["good", say("saved")] : ["warn", say("offline")];
  byId("saved").dataset.tone = tone;
  draw(byId("saved"), text, () => text);
}
