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

/** `table` is the last answer from the server, and `barred` its reason for not letting this pad in. */
export const link = { table: null, online: true, fresh: false, barred: "", device: "" };
let listeners;
let offset = 0;
let measuredAt = -Infinity;
let wake = () => {};
let nudged = false;
let failures = 0;

/** The server's time. The offset is kept on disk, so it is right after a restart with no network. */
export const now = () => Date.now() + offset;

export async function load() {
  link.device = (await store.recall("device")) || store.randomId();
  link.table = (await store.recall(setup.source)) ?? null;
  offset = (await store.recall("offset")) ?? time.offset();
  await store.remember("device", link.device);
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
      headers: { ...who, "x-device": link.device, "content-type": "application/json" },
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
  await outbox.markTried(record);
  const { id, after, entries, entry: logEntry, match } = record;
  const { ok, answer } = await call(setup.urls.log.replace("{}", match), { ...logEntry, id, after, entries });
  if (ok) return outbox.accepted(record, answer.seq);
  if (answer.handed_over) return outbox.handed(record, answer.detail);
  const missed = answer.missed?.map((row) => row.headline).join(" ");
  const reason = [answer.detail, missed && say("meanwhile", { entries: missed })].filter(Boolean).join(" ");
  await outbox.park(record, { reason, canInsist: Boolean(answer.override), serverSeq: answer.seq });
  if (record.status === "parked") listeners.refused(record);
}

async function look() {
  const giveUp = new AbortController();
  wake = () => giveUp.abort();
  try {
    const { ok, answer } = await call(setup.source, null, giveUp);
    if (!ok) {
      link.barred = answer.detail;
      throw new Error(answer.detail);
    }
    if (answer.match && (!link.fresh || answer.match.id !== link.table?.match?.id)) await outbox.gather(answer.match.id);
    // An entry made meanwhile was written against the view on the screen, which must stay until it is sent.
    if (outbox.waiting().length) return nudge();
    if (JSON.stringify(answer) !== JSON.stringify(link.table)) store.remember(setup.source, answer);
    Object.assign(link, { table: answer, fresh: true });
    outbox.seen();
  } catch (error) {
    if (!(nudged && giveUp.signal.aborted)) throw error;
  }
}

async function exchange() {
  if (!link.online || performance.now() - measuredAt > RESYNC_MS) {
    if (!(await time.synchronize())) throw new Error("The server did not answer.");
    measuredAt = performance.now();
    if (offset !== time.offset() || !link.fresh) await store.remember("offset", (offset = time.offset()));
  }
  for (let record; (record = outbox.waiting()[0]); ) {
    await send(record);
    listeners.changed();
  }
  await look();
}

export async function run(listening) {
  listeners = listening;
  for (;;) {
    nudged = false;
    link.online = await exchange().then(() => true, () => false);
    listeners.changed();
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
