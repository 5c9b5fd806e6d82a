// The plain list of what the server does not have, and carrying it to a new address.
import { ask } from "../look/forms.js";
import { button, byId, draw, el, say, setup } from "./dom.js";
import { becomeDevice, link } from "./link.js";
import * as outbox from "./outbox.js";

const CARRIED = "#carry=";
const TONES = { waiting: "warn", parked: "bad", handed: "info" };

function timeOf({ at }) {
  const shown = (timeZone) => new Date(at).toLocaleTimeString(document.documentElement.lang, { timeZone, hourCycle: "h23" });
  try {
    return shown(setup.zone);
  } catch {
    // An old browser may not know the venue's zone by its present name.
    return shown(undefined);
  }
}

function row(record, view, pad) {
  const { status, reason, label, title, entry: logEntry } = record;
  const discard = async () => (await ask(say("discard_question"))) && pad.discard([record]);
  return el("li", {},
    el("div", { class: "grow" },
      el("p", {}, el("span", { class: `badge ${TONES[status]}` }, say(status)), " ",
        el("time", { class: "muted figure" }, timeOf(logEntry))),
      title && el("p", { class: "small muted" }, title),
      el("p", {}, el("strong", {}, label)),
      status !== "waiting" && el("p", { class: "small" }, reason)),
    status === "parked" && el("div", { class: "actions" },
      record.form && record.match === view?.id && button(say("change"), () => pad.amend(record)),
      record.canInsist ? button(say("insist"), () => pad.sendAgain([record], { override: true })) : button(say("again"), () => pad.sendAgain([record])),
      button(say("discard"), discard, { kind: "danger" })));
}

export function showUnsent({ view }, pad) {
  if (!byId("unsent").open) return;
  const records = outbox.unsettled();
  const parked = records.filter((record) => record.status === "parked");
  byId("unsent-none").hidden = records.length > 0;
  byId("carry").hidden = link.online;
  const handed = records.filter((record) => record.status === "handed");
  const discardAll = async () => (await ask(say("discard_all_question"))) && pad.discard(parked);
  draw(byId("unsent-all"), [parked, handed], () => [
    handed.length > 0 && button(say("dismiss"), () => pad.discard(handed)),
    parked.length > 1 && [button(say("all_again"), () => pad.sendAgain(parked)), button(say("discard_all"), discardAll, { kind: "danger" })],
  ]);
  draw(byId("unsent-list"), [records, view?.id], () => records.map((record) => row(record, view, pad)));
}

// With no network a reload gives the browser's error page, though no entry is lost.
function askBeforeLeaving(event) {
  if (link.online) return;
  event.preventDefault();
  event.returnValue = true;
}
window.addEventListener("beforeunload", askBeforeLeaving);

// A browser keeps each address's storage apart, so the entries travel in the link's fragment, which is never sent.
byId("carry-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const field = byId("carry-address");
  const typed = field.value.trim();
  try {
    const { origin } = new URL(/^https?:\/\//i.test(typed) ? typed : `http://${typed}`);
    const luggage = JSON.stringify({ device: link.device, records: outbox.unsettled() });
    window.removeEventListener("beforeunload", askBeforeLeaving);
    location.assign(origin + location.pathname + CARRIED + encodeURIComponent(luggage));
  } catch {
    field.setCustomValidity(say("bad_address"));
    field.reportValidity();
    field.addEventListener("input", () => field.setCustomValidity(""), { once: true });
  }
});

function luggage() {
  try {
    const { device, records } = JSON.parse(decodeURIComponent(location.hash.slice(CARRIED.length)));
    const whole = records.every(({ id, match, entry: logEntry }) => typeof id === "string" && /^[\w-]+$/.test(match) && logEntry.type);
    return whole && /^\w{1,64}$/.test(device) ? { device, records } : null;
  } catch {
    return null;
  }
}

/** Anyone can make such a link, so the umpire is asked first. */
export async function takeCarried() {
  const carried = location.hash.startsWith(CARRIED) && luggage();
  if (!carried) return;
  if (await ask(say("carry_question", { count: carried.records.length }))) {
    await becomeDevice(carried.device);
    await outbox.adopt(carried.records);
  }
  history.replaceState(null, "", location.pathname);
}
