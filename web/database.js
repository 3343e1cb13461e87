// The browser's database of the player's files, which all tabs share.

/** @typedef {{path: string, bytes: Uint8Array, modified: number}} StoredFile */

const [DATABASE, STORE] = ["blockparty", "files"];

/** @type {IDBDatabase | undefined} */
let database;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
  const opened = await resultOf(request);
  // The player may clear the site's data, and a phone may drop the connection.
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
  };
  return (database = opened);
}

/**
 * @param {string[]} [paths] All of the files, if this is left out.
 * @returns {Promise<StoredFile[]>} Those that exist.
 */
export async function readFiles(paths) {
  const store = (database ?? (await open())).transaction(STORE).objectStore(STORE);
  if (!paths) return resultOf(store.getAll());
  return (await Promise.all(paths.map((path) => resultOf(store.get(path))))).filter(Boolean);
}

/**
 * Makes all of some changes or none. On an open database they start before this returns.
 * @param {(store: IDBObjectStore) => void} change
 * @returns {Promise<void>}
 */
export async function transact(change) {
  const transaction = (database ?? (await open())).transaction(STORE, "readwrite");
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    try {
      change(transaction.objectStore(STORE));
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}
