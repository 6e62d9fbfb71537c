// Ways of asking the server no more often than is of use.
import { computed, effect, signal } from "@preact/signals";
import { link } from "./links";

export const pageVisible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => (pageVisible.value = !document.hidden));

/** Runs `send` for one value at a time. Of the values that come meanwhile, only the newest is sent. */
export function newestOnly<T>(send: (value: T) => Promise<unknown>): (value: T) => void {
  let next: [T] | undefined;
  let busy = false;
  async function drain(): Promise<void> {
    busy = true;
    while (next) {
      const [value] = next;
      next = undefined;
      await send(value).catch(() => undefined);
    }
    busy = false;
  }
  return (value) => {
    next = [value];
    if (!busy) void drain();
  };
}

// It does not change when the server is only slow, which would start a second question beside the overdue one.
const askable = computed(() => (pageVisible.value && link.state.value !== "lost" ? link.joins.value : 0));

/**
 * Runs `ask` now, and again `pauseMs` after each time it ends, while the page is visible and connected. A failure is
 * passed over. Returns the function that stops it, so it can be all of a `useEffect`.
 */
export function poll(ask: () => Promise<unknown>, pauseMs: number): () => void {
  return effect(() => {
    if (!askable.value) return;
    let stopped = false;
    let timer = setTimeout(() => void again());
    async function again(): Promise<void> {
      await ask().catch(() => undefined);
      if (!stopped) timer = setTimeout(() => void again(), pauseMs);
    }
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  });
}

/**
 * Makes a queue, which runs each job once the one before has ended, or at once if there is none. A list or a vector is
 * written whole, so each edit of one must be made from what the edit before has left.
 */
export function oneAtATime(): <T>(job: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> | undefined;
  return (job) => {
    const mine = last ? last.then(job, job) : job();
    const leave = (): unknown => last === mine && (last = undefined);
    last = mine;
    mine.then(leave, leave);
    return mine;
  };
}
