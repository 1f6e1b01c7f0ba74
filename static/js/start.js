// Starts PyScript, and gives Python the few things that it needs from JavaScript.

import { morph } from "./morph.js";
import release from "./release.js";
import { prefix, siteURL } from "./site.js";
import { showFailure } from "./status.js";

const root = document.documentElement;

/** Called by Python once it has drawn a form that works. */
function ready() {
  root.dataset.python = "ready";
  performance.mark("maneuvers:ready");
  dispatchEvent(new Event("maneuvers:ready"));
}

async function startPyScript() {
  const loadCore = async () => {
    const { hooks } = await import(siteURL(`${release.runtime}/pyscript/core.js`));
    // PyScript would compile this hook from a string, which the Content-Security-Policy forbids.
    hooks.worker.onBeforeRunAsync.clear();
    // PyScript catches what main.py raises, and hands it to stderr.
    hooks.main.onReady.add(({ io }) => {
      io.stderr = (problem) => {
        console.error(problem);
        if (problem instanceof Error) showFailure(problem);
      };
    });
  };
  await Promise.all([import("./interpreter.js"), loadCore()]);
}

if (root.dataset.python === "loading") {
  window.maneuversShell = { prefix, morph, ready };
  addEventListener("unhandledrejection", ({ reason }) => showFailure(reason));
  startPyScript().catch(showFailure);
}
