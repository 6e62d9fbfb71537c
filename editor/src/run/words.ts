// Times and names as an operator reads them.
import { has, SHOW, valueOf } from "../show/entities";
import { minutesAndSeconds } from "../show/time";

export function timeOfDay(atMs: number): string {
  return new Date(atMs).toLocaleTimeString("en-GB");
}

/** It rounds up, so 0:00 means now. */
export function countdown(seconds: number): string {
  return minutesAndSeconds(Math.max(0, Math.ceil(seconds - 1e-6)));
}

export function timelineName(id: string): string {
  return id === SHOW ? "Main timeline" : id;
}

/** The first label that an entity has. */
export function labelOf(id: string): string {
  const labels = ["cue", "break", "layer", "behaviour"].map((kind) =>
    has(id, kind) ? valueOf<string>(id, kind, "label") : "",
  );
  return labels.find(Boolean) ?? "";
}

/** Such as "12 Storm" for a cue. */
export function nameOf(id: string): string {
  const number = has(id, "cue") ? valueOf<string>(id, "cue", "number") : "";
  return [number, labelOf(id)].filter(Boolean).join(" ") || id;
}
