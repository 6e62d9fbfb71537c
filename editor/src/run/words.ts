// Times and names as an operator reads them.
import { has, SHOW, valueOf } from "../show/entities";

export function timeOfDay(atMs: number): string {
  return new Date(atMs).toLocaleTimeString("en-GB");
}

/** As M:SS or H:MM:SS. It rounds up, so 0:00 means now. */
export function countdown(seconds: number): string {
  const whole = Math.ceil(seconds - 1e-6);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (part: number): string => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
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
