// The umpire's entries, in the order they were made. Each is on disk before it is sent, and leaves only
// when the server has it or the umpire discards it.
//
// A record is "waiting", then "sent" until a view includes it; or "parked" if it was refused; or "handed"
// if it went to the organizer after a takeover.
import { setup } from "./dom.js";
import * as store from "./store.js";

let all = [];

const having = (...statuses) => all.filter((record) => statuses.includes(record.status));
export const waiting = () => having("waiting");
export const unsettled = () => having("waiting", "parked", "handed");
export const refused = () => having("parked", "handed");
/** The entries that a view of this match does not show yet. */
export const ahead = (match) => having("sent", "waiting").filter((record) => record.match === match);

export async function load() {
  all = (await store.records()).filter((record) => record.source === setup.source).sort((a, b) => a.number - b.number);
}

function change(records, changes) {
  for (const record of records) Object.assign(record, changes);
  return store.keep(records);
}

export function remove(records) {
  all = all.filter((record) => !records.includes(record));
  return store.keep([], records);
}

function append(records) {
  for (const record of records) {
    Object.assign(record, { source: setup.source, number: (all[all.length - 1]?.number ?? 0) + 1 });
    all = [...all.filter((other) => other.id !== record.id), record];
  }
  return store.keep(records);
}

/** The sequence number that this device last saw, which is what an entry is written against. */
function lastSeen(view) {
  return Math.max(view.seq, ...ahead(view.id).map((record) => record.seq ?? record.after));
}

export function add(view, details) {
  return append([{ ...details, id: store.randomId(), match: view.id, entries: view.entries, after: lastSeen(view), status: "waiting" }]);
}

/** Records from this pad at another address. The server knows any that had got through by their ids. */
export const adopt = (records) => append(records.filter(({ id }) => !all.some((record) => record.id === id)));

/** The match has moved to this table, so what the device still holds for it under another slip comes along. */
export async function gather(match) {
  const elsewhere = (await store.records()).filter((record) => record.source !== setup.source && record.match === match);
  return adopt(elsewhere.filter((record) => record.status !== "sent").sort((a, b) => a.number - b.number));
}

export function sendAgain(records, view, changes = {}) {
  for (const record of records) {
    const after = record.match === view?.id ? lastSeen(view) : record.serverSeq ?? record.after;
    Object.assign(record, { entry: { ...record.entry, ...changes }, after, status: "waiting", tried: false });
  }
  return append(records);
}

export const markTried = (record) => record.tried || change([record], { tried: true });

export function accepted(record, seq) {
  const later = waiting().filter((other) => other.match === record.match && other !== record);
  for (const other of later) other.after = seq;
  Object.assign(record, { status: "sent", seq });
  return store.keep([record, ...later]);
}

export const seen = () => having("sent").length && remove(having("sent"));
export const handed = (record, reason) => change([record], { status: "handed", reason });

export function park(record, details) {
  // The umpire has undone it already, and that undo must not take back some other entry.
  const undo = waiting().find((other) => other.undoes === record.id);
  return undo ? remove([record, undo]) : change([record], { status: "parked", ...details });
}

/** The latest entry ahead of the view that no undo has taken back. */
export function undoable(match) {
  return standing(match).filter((record) => record.entry.type !== "undo").pop();
}

export function standing(match) {
  const records = ahead(match);
  return records.filter((record) => !record.undoes && !records.some((other) => other.undoes === record.id));
}
