// Starts Pyodide on the trimmed library and the app's bytecode, in the page or in the snapshot's worker.

import release from "./release.js";
import { siteURL } from "./site.js";

const PYODIDE = `${release.runtime}/pyodide/`;
const WASM = `${PYODIDE}pyodide.asm.wasm`;
const LIBRARY = `${release.library}/library.pack`;
const APP = `${release.app}/app.pack`;
const APP_ZIP = "/lib/app.zip";

/**
 * Begins the large downloads. Pyodide could make them itself, but it tells nothing of their progress, and when
 * one fails it waits for ever.
 */
export function download(onProgress = () => {}) {
  const total = release.sizes[WASM] + release.sizes[LIBRARY] + release.sizes[APP];
  let received = 0;

  const get = async (path) => {
    const response = await fetch(siteURL(path));
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
    return response;
  };
  const measure = async (response) => {
    const reader = (await response).clone().body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      received += chunk.value.length;
      onProgress(received / total);
    }
  };
  const unpack = async (response) => {
    const zip = (await response).body.pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(zip).arrayBuffer());
  };

  const [wasm, ...packs] = [WASM, LIBRARY, APP].map(get);
  const measured = [wasm, ...packs].map(measure);
  const [library, app] = packs.map(unpack);
  const code = Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(siteURL(PYODIDE + name))));
  return { wasm, library, app, code, finished: Promise.all([...measured, library, app, code]) };
}

/** Takes what `download` gave, Pyodide's own options, and the `heapSize` of a snapshot among them. */
export async function startPython({ wasm, library, app, code, finished }, { heapSize = 0, ...options }) {
  const [{ loadPyodide }, { default: createModule }] = await code;

  // Pyodide switches stacks wherever it finds these, and Chromium's garbage collector can then crash the tab
  // (pyodide#6106). Nothing in the app blocks, so it has no use for them.
  for (const name of ["Suspending", "Suspender", "promising"]) delete WebAssembly[name];

  const load = () =>
    loadPyodide({
      ...options,
      indexURL: siteURL(PYODIDE),
      stdLibURL: siteURL(LIBRARY),
      env: { PYTHONPATH: APP_ZIP },
      fsInit: async (files) => files.writeFile(APP_ZIP, await app, { canOwn: true }),
      // Pyodide does not make room for a snapshot that has outgrown the initial heap.
      createPyodideModule: async (settings) => {
        const module = await createModule(settings);
        if (heapSize > module.HEAP8.length) module.growMemory(heapSize);
        return module;
      },
    });

  // Pyodide has no option to take files from us, or to report that WebAssembly failed, so we step in.
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async (url, ...rest) => {
        if (String(url) === siteURL(WASM)) return wasm;
        if (String(url) === siteURL(LIBRARY)) return new Response(await library);
        return fetch(url, ...rest);
      };
      WebAssembly.instantiateStreaming = (...given) => {
        const instance = instantiateStreaming(...given);
        instance.catch(reject);
        return instance;
      };
      finished.catch(reject);
      load().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
