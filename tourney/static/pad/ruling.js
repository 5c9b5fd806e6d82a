// What the last entry means, or why it is not yet on the record.
import { byId, draw, el, say } from "./dom.js";
import { shown } from "./link.js";
import * as outbox from "./outbox.js";

/** Whether nothing has been entered since it was refused. Another match's gives way to this one's first ruling. */
function isLatest(refused, view) {
  if (refused.match !== view?.id) return !view?.told;
  const isOverlooked = outbox.ahead(view.id).some((record) => record.number > refused.number);
  return !isOverlooked && ((refused.serverSeq ?? refused.after) >= shown().match.seq || view.held);
}

function message({ view, stale, changed, link }) {
  const refused = outbox.refused().filter((record) => isLatest(record, view)).pop();
  if (refused && !stale) {
    const isHanded = refused.status === "handed";
    const what = isHanded ? say("went") : say("not_taken", { entry: refused.label });
    const headline = [refused.match !== view?.id && refused.title, what].filter(Boolean).join(" · ");
    return { tone: "bad", headline, detail: refused.reason, clause: !isHanded && say("see_refused"), opens: "#unsent" };
  }
  if (stale) {
    const last = outbox.standing(outbox.ahead(view.id)).pop();
    const detail = last ? say("last_tap", { entry: last.label }) : say("stale_detail");
    return { tone: "stale", headline: link.barred || say("stale"), detail, opens: "#unsent" };
  }
  if (link.barred) return { tone: "bad", headline: link.barred, detail: view?.told && `${view.told.headline} ${view.told.detail}`, opens: "#unsent" };
  if (changed) return { ...changed, tone: "bad", opens: "#why" };
  const [headline, detail] = new Set([view && link.table?.previous, view?.subtitle].filter(Boolean));
  return { ...(view?.told ?? { headline, detail }), opens: "#why" };
}

export function showRuling(screen) {
  const words = message(screen);
  const { tone = "", headline, detail, reason, clause, opens } = words;
  byId("ruling").className = `ruling ${tone}`;
  byId("ruling").hidden = !headline;
  byId("told").dataset.open = opens;
  draw(byId("told"), words, () => el("span", {}, el("strong", {}, headline), " ", detail, " ", clause && el("span", { class: "muted" }, clause)));
  draw(byId("why-words"), words, () => [
    el("p", {}, el("strong", {}, headline), " ", detail), reason && el("p", {}, reason), clause && el("p", { class: "muted" }, clause),
  ]);
}

export function showSaved({ link, stale }) {
  const [waiting, refused] = [outbox.waiting().length, outbox.refused().filter((record) => record.status === "parked").length];
  const [tone, text] =
    waiting && (stale || !link.online) ? ["warn", say("unsent", { count: waiting })]
    : refused ? ["bad", say("refused", { count: refused })]
    : waiting || (link.online && !link.fresh) ? ["", say("saving")]
    : !link.online ? ["warn", say("offline")]
    : outbox.refused().length ? ["warn", say("handed")] : ["good", say("saved")];
  byId("saved").dataset.tone = tone;
  draw(byId("saved"), text, () => text);
}
