// Starts Pyodide on the trimmed library and the app's bytecode, in the page or in the snapshot's worker.

import release from "./release.js";
import { siteURL } from "./site.js";

const APP_ZIP = "/lib/app.zip";

/** Pyodide ignores most failed downloads and then waits for ever, so the large ones are made and checked here. */
export function download(onProgress = () => {}) {
  const total = Object.values(release.sizes).reduce((sum, size) => sum + size);
  let received = 0;

  const measure = async (response) => {
    const reader = response.body.getReader();
    for (let chunk; !(chunk = await reader.read()).done; ) onProgress((received += chunk.value.length) / total);
  };
  const get = async (path) => {
    const response = await fetch(siteURL(path));
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
    return response;
  };

  const responses = new Map(Object.keys(release.sizes).map((path) => [siteURL(path), get(path)]));
  const complete = Promise.all([...responses.values()].map(async (got) => measure((await got).clone())));
  const code = Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(siteURL(`${release.runtime}/pyodide/${name}`))),
  );
  return { responses, code, finished: Promise.all([complete, code]) };
}

export async function startPython({ responses, code, finished }, options) {
  const [{ loadPyodide }] = await code;
  const app = await responses.get(siteURL(`${release.app}/app.zip`));
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    // Pyodide has no option to take these files from us, or to report that WebAssembly failed.
    return await new Promise((resolve, reject) => {
      finished.catch(reject);
      globalThis.fetch = (url, ...rest) => responses.get(String(url)) ?? fetch(url, ...rest);
      WebAssembly.instantiateStreaming = (...given) => {
        const instance = instantiateStreaming(...given);
        instance.catch(reject);
        return instance;
      };
      loadPyodide({
        ...options,
        indexURL: siteURL(`${release.runtime}/pyodide/`),
        stdLibURL: siteURL(`${release.library}/library.zip`),
        env: { PYTHONPATH: APP_ZIP },
        fsInit: async (files) => files.writeFile(APP_ZIP, new Uint8Array(await app.arrayBuffer())),
      }).then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
