// Serves the app offline, and keeps serving the release that the user has until they accept a newer one.
//
// The build puts `RELEASE` above this line: its id, its folders, and the hash of every file but index.html.
//
// A waiting worker would take over as soon as the phone evicted the tab, in the middle of a fight. So a new worker
// takes over at once, and which release it serves is a stored choice.
"use strict";

const SCOPE = registration.scope;
const PREFIX = `maneuvers:${new URL(SCOPE).pathname}:`;
const CHOICE = "choice";

// One cache per folder, so that releases share what has not changed. Loose files go with the app's folder.
function cacheFor(path, release) {
  const [folder] = path.split("/");
  return PREFIX + (release.folders.includes(folder) ? folder : release.id);
}

let choice; // Remembered, as every request needs it.

async function chosenRelease() {
  choice ??= await (await caches.match(SCOPE, { cacheName: PREFIX + CHOICE }))?.json();
  return choice;
}

async function chooseThisRelease() {
  const cache = await caches.open(PREFIX + CHOICE);
  const chosen = { id: RELEASE.id, folders: RELEASE.folders };
  await cache.put(SCOPE, new Response(JSON.stringify(chosen)));
  choice = chosen;
}

async function fetchChecked(path) {
  const url = SCOPE + path;
  if (path !== "") {
    const integrity = RELEASE.integrity[path];
    return fetch(url, { integrity }).catch(() => fetch(url, { integrity, cache: "reload" }));
  }
  // Some hosts add to the HTML that they serve, so the page is checked by the release that it names.
  const page = await fetch(url, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE.id)) throw new Error("The page is from another release");
  return page;
}

/** Fetches whatever is missing, so an interrupted download carries on from where it stopped. */
async function download() {
  const store = async (path) => {
    const cache = await caches.open(cacheFor(path, RELEASE));
    if ((await cache.keys(SCOPE + path)).length === 0) await cache.put(SCOPE + path, await fetchChecked(path));
  };
  await Promise.all(Object.keys(RELEASE.integrity).map(store));
  await store(""); // Last, so that a stored page always has its files.
}

async function dropUnusedCaches() {
  const { folders } = await chosenRelease();
  const used = [CHOICE, ...folders, ...RELEASE.folders].map((name) => PREFIX + name);
  const unused = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && !used.includes(name));
  await Promise.all(unused.map((name) => caches.delete(name)));
}

async function activate() {
  if (!(await chosenRelease())) await chooseThisRelease();
  await dropUnusedCaches();
  await clients.claim();
}

async function respond(request) {
  const path = new URL(request.url).pathname.slice(new URL(SCOPE).pathname.length).replace(/^index\.html$/, "");
  const release = (await chosenRelease()) ?? RELEASE;
  const stored = await caches.match(SCOPE + path, { cacheName: cacheFor(path, release), ignoreVary: true });
  return stored ?? fetch(request);
}

/** Answers a page that says which release it is `running`, or that the user chose to `accept` this one. */
async function answer({ running, accept }) {
  const complete = await download().then(
    () => true,
    () => false,
  );
  const wanted = accept || running === RELEASE.id;
  if (complete && wanted && (await chosenRelease())?.id !== RELEASE.id) {
    await chooseThisRelease();
    await dropUnusedCaches();
  }
  return { latest: RELEASE.id, complete };
}

addEventListener("install", (event) => event.waitUntil(download().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => {
  event.waitUntil(answer(event.data).then((reply) => event.ports[0].postMessage(reply)));
});
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(SCOPE)) event.respondWith(respond(event.request));
});
