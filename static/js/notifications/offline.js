// @ts-check
// The offline page stands in for another, at that page's address. It reloads once the site answers.
{
  const RETRY_MS = 3000;
  const probe = document.currentScript?.dataset.probe ?? "/";

  const comeBack = async () => {
    const answer = await fetch(probe, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(RETRY_MS) }).catch(() => null);
    if (!answer?.ok) return;
    if (location.pathname === probe) location.replace("/");
    else location.reload();
  };

  addEventListener("online", comeBack);
  setInterval(() => document.hidden || comeBack(), RETRY_MS);
}
