// What must survive the browser being killed. IndexedDB with strict durability does; localStorage does not.

let database = null;
let failed = false;

export const isDurable = () => Boolean(database) && !failed;

function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export async function open() {
  try {
    const request = indexedDB.open("tourney-pad", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("outbox", { keyPath: "id" });
      request.result.createObjectStore("notes");
    };
    database = await answer(request);
  } catch {
    // The pad still works from memory, and says that it does.
  }
}

const reading = (name) => database.transaction(name).objectStore(name);

export const recall = async (key) => database && answer(reading("notes").get(key));
export const records = async () => (database ? answer(reading("outbox").getAll()) : []);

/** Resolves once the change is on disk, or has failed. */
function write(name, change) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(name, "readwrite", { durability: "strict" });
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
    change(transaction.objectStore(name));
  }).catch(() => (failed = true));
}

export const remember = (key, value) => write("notes", (notes) => notes.put(value, key));

export function keep(changed, removed = []) {
  return write("outbox", (outbox) => {
    for (const record of changed) outbox.put(record);
    for (const record of removed) outbox.delete(record.id);
  });
}

/** Plain http has no crypto.randomUUID. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
