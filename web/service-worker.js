// Keeps a whole release for working offline.
//
// Each release lives in a folder of its own, so a page can only ever meet its own worker and data.
// A new release is stored in the background and shows at the next page load, never during an edit.

// The build puts RELEASE in front of this file.
/* global RELEASE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several sites may share one origin, as on GitHub Pages.
const PREFIX = `aks-designer ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE.folder;

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const page = request.url.split(/[?#]/)[0].replace(/index\.html$/, "");
  if (request.mode === "navigate" && page === worker.registration.scope) {
    event.respondWith(storedPage(request));
    event.waitUntil(dropOldReleases(event.resultingClientId));
  } else if (request.method === "GET") {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((stored) => stored ?? fetch(request)));
  }
});

/** Stores all of the release or, if one file fails, none of it. */
async function store() {
  await (await caches.open(CACHE)).addAll(RELEASE.files);
  await worker.skipWaiting();
}

/** @param {Request} request */
async function storedPage(request) {
  const stored = await caches.match(`${RELEASE.folder}/index.html`, { cacheName: CACHE, ignoreVary: true });
  // A host may have redirected the file, and a navigation refuses a response that was redirected.
  return stored ? new Response(stored.body, { headers: stored.headers }) : fetch(request);
}

/**
 * Any other open tab may still be running an old release. So may the page that is being reloaded,
 * which is why this waits for its successor.
 * @param {string} loading
 */
async function dropOldReleases(loading) {
  await worker.clients.get(loading);
  const tabs = await worker.clients.matchAll({ type: "window" });
  if (tabs.some((tab) => tab.id !== loading)) return;
  // Caches are listed oldest first, and a later one belongs to a release that is being stored.
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)));
}
