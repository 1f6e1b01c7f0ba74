// Stands in for pyodide.mjs: pyscript.toml names this module as the interpreter.

import { download, startPython } from "./python.js";
import { showFailure, showProgress } from "./status.js";

// Begun on import, so that the large files arrive while PyScript is still setting itself up.
const downloads = download((fraction) => showProgress(0.9 * fraction));
downloads.finished.catch(showFailure);

export async function loadPyodide(options) {
  const pyodide = await startPython(downloads, options);
  // PyScript writes its own sources to the current folder. Without that on the path, their bytecode is used.
  pyodide.runPython("import sys; sys.path.remove('')");
  return pyodide;
}
