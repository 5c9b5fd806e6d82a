// What must survive the browser being killed. IndexedDB with strict durability does; localStorage does not.

let database = null;
let failed = false;

export const isDurable = () => Boolean(database) && !failed;

export async function open() {
  database = await new Promise((resolve, reject) => {
    const request = indexedDB.open("tourney-pad", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("outbox", { keyPath: "id" });
      request.result.createObjectStore("notes");
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  }).catch(() => null); // The pad still works from memory, and says that it does.
}

function attempt(name, mode, work) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(name, mode, { durability: "strict" });
    const request = work(transaction.objectStore(name));
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = reject;
  });
}

/** Safari closes the connection of a tab in the background, so a failure is tried again on a new one. */
const run = (...details) => attempt(...details).catch(() => open().then(() => attempt(...details)));
const read = (name, work) => run(name, "readonly", work).catch(() => undefined);
/** Resolves once the change is on disk, or has failed. */
const write = (name, work) => run(name, "readwrite", work).catch(() => void (failed = true));

export const recall = (key) => read("notes", (notes) => notes.get(key));
export const remember = (key, value) => write("notes", (notes) => notes.put(value, key));

const rowsFrom = (source, first) => IDBKeyRange.bound([source, first], [source, Infinity]);

/** A pad's last answer from the server, and its log. */
export async function recallTable(source) {
  let table;
  const rows = await read("notes", (notes) => ((table = notes.get(source)), notes.getAll(rowsFrom(source, 0))));
  return rows && table.result ? { ...table.result, rows } : null;
}

/** The first `kept` rows are stored already. */
export function rememberTable(source, { rows, ...table }, kept) {
  return write("notes", (notes) => {
    notes.put(table, source);
    notes.delete(rowsFrom(source, kept));
    rows.slice(kept).forEach((row, number) => notes.put(row, [source, kept + number]));
  });
}

export const records = () => read("outbox", (outbox) => outbox.getAll());

export function keep(added, removed = []) {
  return write("outbox", (outbox) => {
    for (const record of added) outbox.put(record);
    for (const record of removed) outbox.delete(record.id);
  });
}

/** Replace each stored record by what `change` makes of it, or remove it. One that another tab has removed stays gone. */
export function revise(ids, change) {
  return write("outbox", (outbox) => {
    for (const id of ids) {
      outbox.get(id).onsuccess = ({ target }) => {
        const changed = target.result && change(target.result);
        if (changed) outbox.put(changed);
        else outbox.delete(id);
      };
    }
  });
}

/** Plain http has no crypto.randomUUID. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
