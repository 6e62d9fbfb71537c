import { effect } from "@preact/signals";
import { pageVisible } from "../link/pacing";

/** Keeps the display on, where the browser allows it. Returns the function that stops it. */
export function keepAwake(): () => void {
  // A browser lets go of the lock whenever the page is hidden.
  return effect(() => {
    if (!pageVisible.value || !("wakeLock" in navigator)) return;
    const lock = navigator.wakeLock.request("screen").catch(() => undefined);
    return () => void lock.then((held) => held?.release());
  });
}
