// Stands in for pyodide.mjs: pyscript.toml names this module as the interpreter.

import { download, startPython } from "./python.js";
import { restoringOptions } from "./snapshot.js";
import { showProgress } from "./status.js";

const DOWNLOAD_SHARE = 0.9; // Of the progress bar. The rest is Python starting.

let interpreter;

async function load() {
  const downloads = download((fraction) => showProgress(DOWNLOAD_SHARE * fraction));
  const options = await restoringOptions();
  const pyodide = await startPython(downloads, options);
  options._loadSnapshot?.transfer?.(0); // Frees it, as Pyodide would hold this second copy for ever.
  // A snapshot freezes the generator, which would give every launch the same numbers.
  pyodide.pyimport("random").seed();
  return pyodide;
}

/** Called early, so that Python starts while PyScript is still setting itself up. */
export const beginLoading = () => (interpreter ??= load());

export async function loadPyodide({ stdout, stderr }) {
  const pyodide = await beginLoading();
  pyodide.setStdout({ batched: stdout });
  pyodide.setStderr({ batched: stderr });
  return pyodide;
}
