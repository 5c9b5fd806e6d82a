// Talking to the server: send what waits, one entry at a time, and then ask how the match stands.
import * as time from "../look/time.js";
import { root, say, setup } from "./dom.js";
import * as outbox from "./outbox.js";
import * as store from "./store.js";

const POLL_MS = 3000;
const RETRY_MS = 1500;
const PATIENCE_MS = 6000;
// An entry that the server keeps failing on is parked, so that it cannot hold up the result behind it.
const MOST_FAILURES = 8;
const RESYNC_MS = 120_000;

const NEXT_MATCH_MS = 20_000;

/**
 * `table` is the last answer from the server, and `next` the match expected after it. `barred` is the server's reason for not
 * letting this pad in, and `version` that of the page which it now gives out.
 */
export const link = { table: null, next: null, online: true, fresh: false, barred: "", device: "", version: setup.version };
let listeners;
let offset = 0;
let measuredAt = -Infinity;
let wake = () => {};
let nudged = false;
let failures = 0;
let nextAskedAt = -Infinity;
let reported = "";
const begun = new Set();

/** The server's time. The offset is kept on disk, so it is right after a restart with no network. */
export const now = () => Date.now() + offset;

export async function load() {
  link.device = (await store.recall("device")) || store.randomId();
  offset = (await store.recall("offset")) ?? time.offset();
  await Promise.all([store.remember("device", link.device), recall()]);
}

/** Another tab may have heard from the server since. */
export async function recall() {
  if (!store.isDurable()) return;
  link.table = await store.recallTable(setup.source);
  link.next = (await store.recall(`${setup.source} next`)) ?? null;
}

/** The server's word on the match that the pad is scoring. */
export const shown = () => (link.next?.isBegun ? link.next.screen : link.table);

export function keepNext(next) {
  link.next = next;
  return store.remember(`${setup.source} next`, next);
}

export async function becomeDevice(device) {
  link.device = device;
  await store.remember("device", device);
}

/** Rejects unless the answer is the server's own last word, and so for anything that is worth trying again. */
async function call(path, body, giveUp = new AbortController()) {
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const who = setup.key ? { authorization: `Bearer ${setup.key}` } : { "x-csrf-token": root.dataset.csrf };
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { ...who, "x-device": link.device, "x-pad-version": setup.version, "content-type": "application/json" },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: giveUp.signal,
    });
    const answer = await response.json();
    failures = response.status === 500 ? failures + 1 : 0;
    const later = failures < MOST_FAILURES && (response.status >= 500 || [401, 408, 429].includes(response.status));
    link.barred = later ? answer.detail ?? "" : "";
    if (later) throw new Error(answer.detail);
    return { ok: response.ok, answer };
  } finally {
    clearTimeout(timer);
  }
}

async function send(record) {
  const { id, after, entries, entry: logEntry, match, ticket } = record;
  if (ticket && !begun.has(match)) await call(setup.urls.next, { match, entries, ticket }).then(() => begun.add(match));
  const { ok, answer } = await call(setup.urls.log.replace("{}", match), { ...logEntry, id, after, entries });
  if (ok) return outbox.accepted(record, answer.seq);
  if (answer.handed_over) return outbox.handed(record, { reason: answer.detail, serverSeq: answer.seq });
  const missed = answer.missed?.map((row) => row.headline).join(" ");
  const reason = [answer.detail, missed && say("meanwhile", { entries: missed })].filter(Boolean).join(" ");
  listeners.refused(await outbox.park(record, { reason, canInsist: Boolean(answer.override), serverSeq: answer.seq }));
}

async function look() {
  const giveUp = new AbortController();
  wake = () => giveUp.abort();
  try {
    const held = link.table?.rows ?? [];
    const query = listeners.mayRule() ? `?${new URLSearchParams({ rows: held.length, last: held[held.length - 1]?.id ?? "" })}` : "";
    const { ok, answer } = await call(setup.source + query, null, giveUp);
    if (!ok) {
      link.barred = answer.detail;
      throw new Error(answer.detail);
    }
    link.version = answer.version;
    if (answer.match && (!link.fresh || answer.match.id !== link.table?.match?.id)) await outbox.gather(answer.match.id);
    // An entry made meanwhile was written against the view on the screen, which must stay until it is sent.
    if (outbox.waiting().length) return nudge();
    adopt(answer, held);
  } catch (error) {
    if (!(nudged && giveUp.signal.aborted)) throw error;
  }
}

function adopt({ kept, rows, ...answer }, held) {
  const stamp = JSON.stringify([answer.facts ?? answer.match, rows[rows.length - 1]?.id ?? held[kept - 1]?.id]);
  const table = { ...answer, stamp, rows: [...held.slice(0, kept), ...rows] };
  const outline = ({ rows: _rows, ...rest }) => JSON.stringify(rest);
  if (answer.match?.id !== link.table?.match?.id) nextAskedAt = -Infinity;
  if (!link.table || outline(table) !== outline(link.table)) store.rememberTable(setup.source, (link.table = table), kept);
  if (link.next && (link.next.isBegun || link.next.screen.match.id === answer.match?.id)) keepNext(null);
  link.fresh = true;
  outbox.seen();
}

/** Neither is urgent, so nothing waits for them. */
async function getReady() {
  const view = link.table?.match;
  const news = String([listeners.canRule(), view?.id]);
  if (!setup.urls.ready || view?.held) return;
  if (reported !== news) {
    reported = news;
    await call(setup.urls.ready, { is_ready: listeners.canRule() }).catch(() => (reported = ""));
  }
  if (!listeners.canRule() || performance.now() - nextAskedAt < NEXT_MATCH_MS) return;
  nextAskedAt = performance.now();
  const { ok, answer } = await call(setup.urls.next);
  const screen = ok && answer.screen && { ...answer.screen, stamp: JSON.stringify(answer.screen.facts) };
  if (ok && !link.next?.isBegun) await keepNext(screen && { ...answer, screen });
}

async function exchange() {
  if (!link.online || performance.now() - measuredAt > RESYNC_MS) {
    if (!(await time.synchronize())) throw new Error("The server did not answer.");
    measuredAt = performance.now();
    if (offset !== time.offset() || !link.fresh) await store.remember("offset", (offset = time.offset()));
  }
  for (let record; (record = await outbox.next()); ) {
    await send(record);
    listeners.changed();
  }
  await look();
}

export async function run(listening) {
  listeners = listening;
  for (;;) {
    nudged = false;
    await outbox.load();
    link.online = await exchange().then(() => true, () => false);
    listeners.changed();
    if (link.online) getReady().catch(() => {});
    if (nudged && link.online) continue;
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, link.online ? POLL_MS * (document.hidden ? 5 : 1) : RETRY_MS);
    });
  }
}

/** There is something to send, or a reason to look again. */
export function nudge() {
  nudged = true;
  wake();
}

export async function takeOver(match) {
  await call(setup.urls.takeover.replace("{}", match), {}).catch(() => (link.online = false));
  nudge();
}
