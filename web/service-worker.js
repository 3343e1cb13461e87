// Keeps a copy of the site for playing offline.
//
// The files of one version lie in a folder that is named by their content, and index.html names
// that folder. So versions never mix, and a new one is kept only once all of it has arrived.

/** packaging/web.sh fills these in. */
const [APP, FILES] = ["@APP@", "@FILES@".split(" ")];
/** How long a slow network may take before the copy is used, in milliseconds. */
const PATIENCE = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// One origin may have the site in several folders, which share its caches.
const PREFIX = `blockparty ${scope} `;
const cacheName = PREFIX + APP;

async function install() {
  const index = await fetch("index.html", { cache: "no-cache" });
  const html = await index.text();
  if (!html.includes(APP)) throw new Error("the site is being replaced by another version");
  const cache = await caches.open(cacheName);
  await Promise.all(FILES.map((name) => cache.add(name)));
  // A fresh response, since a browser refuses to open a page from one that was redirected.
  await cache.put(scope, new Response(html, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The page comes from the network if it can, so that an update shows at once.
 * @param {Request} request
 */
async function page(request) {
  const copy = await caches.match(scope, { cacheName });
  if (!copy) return fetch(request);
  const fresh = fetch(request, { cache: "no-cache" }).then((it) => (it.status < 400 ? it : copy));
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, copy));
  return Promise.race([fresh.catch(() => copy), late]);
}

/** @param {Request} request */
async function file(request) {
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.split(/[?#]/)[0].replace(scope, "");
  if (path === "" || path === "index.html") event.respondWith(page(event.request));
  else if (FILES.includes(path)) event.respondWith(file(event.request));
});
