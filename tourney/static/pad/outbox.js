// The umpire's entries, in the order they were made. Each is on disk before it is sent, and leaves only
// when the server has it or the umpire discards it.
//
// A record is "waiting", then "sent" until a view includes it; or "parked" if it was refused; or "handed"
// if it went to the organizer, after a takeover or someone else's result.
import { setup } from "./dom.js";
import * as store from "./store.js";

let all = [];
let changes = 0;

const having = (...statuses) => all.filter((record) => statuses.includes(record.status));
export const waiting = () => having("waiting");
export const unsettled = () => having("waiting", "parked", "handed");
export const refused = () => having("parked", "handed");
/** The entries that a view of this match does not show yet. */
export const ahead = (match) => having("sent", "waiting").filter((record) => record.match === match);

/** The disk is the truth, as another tab may have the same slip open. */
export async function load() {
  const before = changes;
  const stored = await store.records();
  if (!stored || !store.isDurable()) return;
  if (before !== changes) return load();
  all = stored.filter((record) => record.source === setup.source).sort((a, b) => a.number - b.number);
}

function change(records, values) {
  const ids = records.map((record) => record.id);
  all = all.map((record) => (ids.includes(record.id) ? { ...record, ...values } : record));
  changes++;
  return store.revise(ids, (stored) => ({ ...stored, ...values }));
}

const without = (records) => all.filter((record) => !records.some(({ id }) => id === record.id));

export function remove(records) {
  all = without(records);
  changes++;
  return store.keep([], records);
}

/** Resolves to whether it is gone. It is not if another tab has sent it. */
export async function withdraw(record) {
  let isGone = true;
  all = without([record]);
  changes++;
  await store.revise([record.id], (stored) => ((isGone = !stored.tried) ? null : stored));
  await load();
  return isGone;
}

function append(records) {
  for (const record of records) {
    all = [...without([record]), Object.assign(record, { source: setup.source, number: Math.max(Date.now(), (all[all.length - 1]?.number ?? 0) + 1) })];
  }
  changes++;
  return store.keep(records);
}

/** The sequence number that this device last saw, which is what an entry is written against. */
function lastSeen(view) {
  return Math.max(view.seq, ...ahead(view.id).map((record) => record.seq ?? record.after));
}

/** `view` is the server's. */
export function add(view, details) {
  return append([{ ...details, id: store.randomId(), match: view.id, title: view.title, entries: view.entries, after: lastSeen(view), status: "waiting" }]);
}

/** Records from this pad at another address. The server knows any that had got through by their ids. */
export const adopt = (records) => append(records.filter(({ id }) => !all.some((record) => record.id === id)));

/** The match has moved to this table, so what the device still holds for it under another slip comes along. */
export async function gather(match) {
  const elsewhere = ((await store.records()) ?? []).filter((record) => record.source !== setup.source && record.match === match);
  return adopt(elsewhere.filter((record) => record.status !== "sent").sort((a, b) => a.number - b.number));
}

export function sendAgain(records, view, values = {}) {
  return append(records.map((record) => {
    const after = record.match === view?.id ? lastSeen(view) : record.serverSeq ?? record.after;
    // Marked as tried, it is left to the server even if this device would refuse it.
    return { ...record, entry: { ...record.entry, ...values }, after, status: "waiting", tried: true };
  }));
}

/** The next record to send, now marked on disk as tried. */
export async function next() {
  await load();
  const [first] = waiting();
  if (!first || first.tried) return first;
  await change([first], { tried: true });
  return next();
}

export function accepted(record, seq) {
  const later = waiting().filter((other) => other.match === record.match && other.id !== record.id);
  return Promise.all([change(later, { after: seq }), change([record], { status: "sent", seq })]);
}

export const seen = () => having("sent").length && remove(having("sent"));

/** The match's later entries must follow it, so this device may no longer refuse them for want of it. */
export function handed(record, details) {
  const later = waiting().filter((other) => other.match === record.match);
  return Promise.all([change(later, { tried: true }), change([record], { status: "handed", ...details })]);
}

/** Resolves to the parked record, if there is one. */
export function park(record, details) {
  // The umpire has undone it already, and that undo must not take back some other entry.
  const undo = waiting().find((other) => other.undoes === record.id);
  const written = undo ? remove([record, undo]) : change([record], { status: "parked", ...details });
  return written.then(() => refused().find(({ id }) => id === record.id));
}

/** The latest entry ahead of the view that no undo has taken back. */
export function undoable(match) {
  return standing(ahead(match)).filter((record) => record.entry.type !== "undo").pop();
}

export function standing(records) {
  return records.filter((record) => !record.undoes && !records.some((other) => other.undoes === record.id));
}
