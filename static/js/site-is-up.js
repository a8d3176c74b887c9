// @ts-check
// Firefox delays each new socket after failed ones, by up to a minute. It does not do so to requests.
const PATIENCE_MS = 3000;

export async function siteIsUp() {
  try {
    return (await fetch("/up", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) })).status === 204;
  } catch {
    return false;
  }
}
