// Ruling on this device: the server's match, carried on by the entries that its view does not show yet.
import { setup } from "./dom.js";
import { link, shown } from "./link.js";
import * as outbox from "./outbox.js";
import * as store from "./store.js";

const MOST_FAILURES = 3;
const RETRY_MS = 10_000;
const NOTE = `${setup.source} ruled`;

let worker = null;
let address = "";
let isReady = false;
let failures = setup.urls.python && window.Worker && window.WebAssembly ? 0 : MOST_FAILURES;
let notBefore = 0;
let followed = { rows: [] };
let asking = null;
let wasTapped = false;
/** The last answer. It is stored, so that a pad which is opened again shows it before Python has started. */
let ruled = null;

export const mayRule = () => failures < MOST_FAILURES;
export const canRule = () => isReady && Boolean(shown()?.facts ?? !shown()?.match);
export const load = async () => (ruled = (await store.recall(NOTE)) ?? null);

/** The latest view of the match, the entries that it does not show, and how it differs from what the umpire had seen. */
export function current() {
  const { match, stamp } = shown() ?? {};
  const ahead = match ? outbox.ahead(match.id) : [];
  const holds = ruled && ruled.stamp === stamp && ruled.covers.every((id, number) => ahead[number]?.id === id);
  return holds ? { ...ruled, unruled: ahead.slice(ruled.covers.length) } : { view: match ?? null, unruled: ahead };
}

/** The umpire has acted on what the pad showed. */
export function noteTap() {
  wasTapped = true;
}

function ask(message) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data: { error, answer, took } }) => {
      if (error) return reject(new Error(error));
      performance.measure("python", { start: performance.now() - took });
      resolve(answer);
    };
    worker.onerror = (event) => (event.preventDefault(), reject(new Error(event.message)));
    worker.postMessage(message);
  });
}

async function start(rules) {
  worker?.terminate();
  [address, isReady, followed] = [rules, false, { rows: [] }];
  worker = new Worker(setup.urls.worker, { type: "module" });
  await ask({ python: setup.urls.python, rules });
  isReady = true;
}

function news({ facts, rows, stamp }) {
  if (followed.stamp === stamp) return null;
  const differs = rows.findIndex((row, number) => row !== followed.rows[number]);
  const kept = differs < 0 ? rows.length : differs;
  followed = { stamp, rows };
  return { facts: JSON.stringify(facts), kept, rows: JSON.stringify(rows.slice(kept)) };
}

async function rule(screen, onRefused) {
  const { id, held } = screen.match;
  const ahead = outbox.ahead(id);
  // Until a refused entry has been dealt with, it is the real board that is right.
  const isSettled = !outbox.refused().some((record) => record.match === id && record.serverSeq !== undefined);
  const believed = ruled?.view.id === id && !wasTapped && !held ? ruled.believed : null;
  const question = JSON.stringify({ taps: ahead.map((record) => ({ id: record.id, entry: record.entry })), believed });
  wasTapped = false;
  const answer = await ask({ match: news(screen), question });
  const { view, refused, changed, believed: now } = JSON.parse(answer);
  // One that has been tried is for the server to refuse.
  const reasons = new Map(refused.map((one) => [one.id, one]));
  const parked = outbox.waiting().filter((record) => reasons.has(record.id) && !record.tried);
  const covers = ahead.map((record) => record.id).filter((one) => !parked.some((record) => record.id === one));
  ruled = { stamp: screen.stamp, covers, view, changed: isSettled ? changed : null, believed: changed ? believed : now };
  for (const record of parked) {
    const { reason, can_insist: canInsist } = reasons.get(record.id);
    outbox.park(record, { reason, canInsist }).then(onRefused);
  }
  setTimeout(() => store.remember(NOTE, ruled));
}

async function catchUp({ changed, refused }) {
  // After an upgrade, the server names other code.
  const { rules } = link.table;
  if (rules && rules !== address) await start(rules);
  while (canRule() && shown().facts && (followed.stamp !== shown().stamp || !current().covers || current().unruled.length)) {
    await rule(shown(), refused);
    changed();
  }
}

/** Start Python, and rule on whatever has changed. Resolves once there is nothing left to do. */
export function keepUp(listeners) {
  if (!mayRule() || !link.table || performance.now() < notBefore) return Promise.resolve();
  asking ??= catchUp(listeners)
    .catch((error) => {
      console.warn(error);
      worker?.terminate();
      // With no network, the fault may only be that the files were never fetched.
      failures += link.online ? 1 : 0;
      [address, isReady, notBefore] = ["", false, performance.now() + RETRY_MS];
    })
    .finally(() => (asking = null));
  return asking;
}
