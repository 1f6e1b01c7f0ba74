// Makes the memory snapshot. This is a fresh interpreter that only imports modules, so it never holds user data.

import { download, startPython } from "./python.js";
import release from "./release.js";
import { writeSnapshot } from "./snapshot-store.js";

/** The end of the heap is unused, and new memory is zeros already. */
function withoutTrailingZeros(snapshot) {
  const words = new Uint32Array(snapshot.buffer);
  let length = words.length;
  while (words[length - 1] === 0) length -= 1;
  return snapshot.buffer.slice(0, length * words.BYTES_PER_ELEMENT);
}

async function makeSnapshot() {
  const pyodide = await startPython(download(), { _makeSnapshot: true });
  // Frozen objects are skipped by every later garbage collection.
  pyodide.runPython(`import gc, ${release.preload.join(", ")}; gc.collect(); gc.freeze()`, {
    globals: pyodide.toPy({}),
  });
  await writeSnapshot(withoutTrailingZeros(pyodide.makeMemorySnapshot()), pyodide._module.HEAP8.length);
}

makeSnapshot().then(
  () => postMessage({}),
  (error) => postMessage({ problem: String(error) }),
);
