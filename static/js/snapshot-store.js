// Keeps one memory snapshot on the device. IndexedDB, because WebKit can silently lose one put in a cache.

import release from "./release.js";
import { prefix } from "./site.js";

const STORE = "snapshot";
const KEY = "latest";
const READ_TIMEOUT_MS = 5000;

function transact(mode, action) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(prefix + STORE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = action(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

const put = (record) => transact("readwrite", (store) => store.put({ release: release.app, ...record }, KEY));

// FNV-1a by words. It only has to notice damage, and crypto.subtle would first copy all 20 MB.
function checksumOf(buffer) {
  const words = new Int32Array(buffer);
  let sum = 0x811c9dc5 | 0;
  for (let index = 0; index < words.length; index++) sum = Math.imul(sum ^ words[index], 0x01000193);
  return sum;
}

async function readChecked() {
  const record = await transact("readonly", (store) => store.get(KEY));
  if (record?.release !== release.app) return {};
  if (record.refused) return { refused: true };
  const bytes = record.data instanceof Blob ? await record.data.arrayBuffer() : record.data;
  return checksumOf(bytes) === record.checksum ? { bytes, heapSize: record.heapSize } : {};
}

/** Gives `{ bytes, heapSize }`, or `{ refused }`, or `{}` if it is missing, stale, corrupt or out of reach. */
export function readSnapshot() {
  const tooSlow = new Promise((resolve) => setTimeout(resolve, READ_TIMEOUT_MS, {}));
  return Promise.race([readChecked().catch(() => ({})), tooSlow]);
}

export function writeSnapshot(bytes, heapSize) {
  const record = { heapSize, checksum: checksumOf(bytes) };
  // A Blob is read back off the main thread, but WebKit will not store one in a private window.
  return put({ ...record, data: new Blob([bytes]) }).catch(() => put({ ...record, data: bytes }));
}

/** Does without snapshots until the next release. */
export const refuseSnapshots = () => put({ refused: true });
