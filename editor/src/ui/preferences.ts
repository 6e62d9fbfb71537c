// What this browser remembers of how the editor was arranged. None of it is in the show.
import { effect, signal, type Signal } from "@preact/signals";

const kept = new Map<string, Signal<unknown>>();

function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** The same signal for the same name. */
export function preference<T>(name: string, initial: T): Signal<T> {
  const key = `scrim.${name}`;
  if (!kept.has(key)) {
    const stored = recall(key);
    const made = signal(stored !== null && typeof stored === typeof initial ? stored : initial);
    effect(() => localStorage.setItem(key, JSON.stringify(made.value)));
    kept.set(key, made);
  }
  return kept.get(key) as Signal<T>;
}
