// Keeping the screen on. Browsers allow it only on https, so at most venues the pad can only say so.

let lock = null;

export const isAwake = () => Boolean(lock) && !lock.released;

export async function stayAwake() {
  if (!isAwake() && !document.hidden) lock = await navigator.wakeLock?.request("screen").catch(() => null);
}
