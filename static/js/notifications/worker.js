// @ts-check
// The service worker: it shows pushed notices, and the offline page. It keeps no other page,
// since a stale board would be worse than none. `/worker.js` sets `site` and then loads this.
{
  /** @type {any} The DOM's types know nothing of a service worker's scope. */
  const worker = globalThis;
  /** @type {{page: string, assets: string[], icon: string, state: string, subscribe: string}} */
  const { page, assets, icon, state, subscribe } = worker.site;
  const CACHE = "offline";
  const on = (/** @type {string} */ name, /** @type {(event: any) => unknown} */ handle) => worker.addEventListener(name, handle);
  /** @returns {Promise<any[]>} */
  const windows = () => worker.clients.matchAll({ type: "window", includeUncontrolled: true });

  const keepOfflinePage = async () => {
    const cache = await caches.open(CACHE);
    const earlier = await cache.keys();
    await cache.addAll([page, ...assets]);
    const kept = [page, ...assets].map((path) => new URL(path, location.href).href);
    await Promise.all(earlier.filter(({ url }) => !kept.includes(url)).map((request) => cache.delete(request)));
    await worker.skipWaiting();
  };
  on("install", (event) => event.waitUntil(keepOfflinePage()));
  // Preloading sends a page's request while this worker is still waking.
  on("activate", (event) => event.waitUntil(Promise.all([worker.registration.navigationPreload?.enable(), worker.clients.claim()])));

  const kept = (/** @type {string} */ path) => caches.match(path, { ignoreVary: true });
  on("fetch", (event) => {
    const { request } = event;
    const { pathname } = new URL(request.url);
    if (request.mode === "navigate" && request.method === "GET") {
      const live = Promise.resolve(event.preloadResponse).then((response) => response ?? fetch(request));
      event.respondWith(live.catch(async () => (await kept(page)) ?? Response.error()));
    } else if (assets.includes(pathname)) {
      event.respondWith(kept(pathname).then((response) => response ?? fetch(request)));
    }
  });

  const tell = async (/** @type {{title: string, body: string, url: string, tag: string, waiting: number}} */ notice) => {
    const { title, body, url, tag, waiting } = notice;
    // Safari replaces nothing by its tag.
    for (const earlier of await worker.registration.getNotifications().catch(() => [])) {
      if (earlier.tag === tag) earlier.close();
    }
    await worker.registration.showNotification(title, { body, tag, icon, renotify: true, data: url });
    for (const open of await windows()) open.postMessage("waiting");
    await navigator.setAppBadge?.(waiting).catch(() => {});
  };
  on("push", (event) => event.waitUntil(tell(event.data.json())));

  const renew = async () => {
    const { wanted, key, token } = await (await fetch(state)).json();
    if (!wanted) return;
    // If the browser has already made the new subscription, this gives that one.
    const subscription = await worker.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    const body = new URLSearchParams({ endpoint: subscription.endpoint, ...subscription.toJSON().keys });
    await fetch(subscribe, { method: "POST", body, headers: { "X-CSRFToken": token } });
  };
  on("pushsubscriptionchange", (event) => event.waitUntil(renew()));

  const visit = async (/** @type {string} */ path) => {
    const open = (await windows()).find(({ url }) => new URL(url).pathname === path);
    await (open ? open.focus() : worker.clients.openWindow(path));
  };
  on("notificationclick", (event) => {
    event.notification.close();
    event.waitUntil(visit(event.notification.data));
  });
}
