// Usage: node run.mjs NODE_MODULES FOLDER JOB. Runs a function of jobs.py in Pyodide, with FOLDER mounted.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [nodeModules, folder, job] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(nodeModules, "pyodide", "pyodide.mjs")));

const env = {
  PYTHONHASHSEED: "0", // The same sources give the same bytes, so an update need not download them again.
  PYTHONNODEBUGRANGES: "1", // Tracebacks keep lines and lose columns, which are a sixth of the download.
};
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/job", folder);
pyodide.FS.chdir("/job");
try {
  pyodide.pyimport("maneuvers.site.compiler.jobs")[job]();
} catch (error) {
  // Left uncaught, Node would bury the message under a megabyte of minified source.
  console.error(error.message);
  process.exitCode = 1;
}
