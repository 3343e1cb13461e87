// Installs the service worker. Only a secure page may have one, and the game runs without it.

export function start() {
  // After the first frame, so that its downloads do not delay that.
  setTimeout(() => register().catch(() => {}));
}

async function register() {
  await navigator.serviceWorker.register("service-worker.js");
}
