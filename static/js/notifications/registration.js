// @ts-check
// Starts the service worker, and takes push out of this browser once its session has ended.
const { worker = "", state = "" } = document.getElementById("notifications-script")?.dataset ?? {};

async function register() {
  // Plain HTTP has no service workers.
  const registration = await navigator.serviceWorker?.register(worker);
  const subscription = await registration?.pushManager?.getSubscription();
  if (!subscription || (await (await fetch(state)).json()).wanted !== false) return;
  // The site sends no more, but the push service and the screen may still hold some.
  await subscription.unsubscribe();
  for (const notice of await registration.getNotifications()) notice.close();
}

// After the page itself has loaded.
addEventListener("load", () => register().catch(() => {}));

export {};
