// Frames as people read and type them.
import { computed } from "@preact/signals";
import { SHOW, valueOf } from "./entities";

/** The show's frames a second. */
export const fps = computed(() => {
  const [over, under = 1] = String(valueOf<number | string>(SHOW, "timeline", "fps") ?? 30).split("/");
  return Number(over) / Number(under);
});

/** Timecode counts whole frames to the second and drops none, so at 29.97 it counts 30. */
export const timecodeRate = computed(() => Math.max(1, Math.round(fps.value)));

/** As HH:MM:SS:FF. */
export function timecode(frame: number): string {
  const size = Math.abs(Math.round(frame));
  const seconds = Math.floor(size / timecodeRate.value);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60, size % timecodeRate.value];
  return (frame < 0 ? "-" : "") + parts.map((part) => String(part).padStart(2, "0")).join(":");
}

/** Whole seconds as M:SS, or H:MM:SS. */
export function minutesAndSeconds(whole: number): string {
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60].slice(whole < 3600 ? 1 : 0);
  return parts.map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
}

/** Reads frames (`90`), seconds (`3s`, `1.5s`), or timecode from the right (`3:00`, `1:03:00`). */
export function parseTime(typed: string): number | undefined {
  const text = typed.trim().replace(",", ".");
  if (/^-?(\d+\.?\d*|\.\d+) ?s$/i.test(text)) return Math.round(parseFloat(text) * fps.value);
  if (!/^-?\d+([:;]\d+){0,3}$/.test(text)) return undefined;
  const [frames = 0, seconds = 0, minutes = 0, hours = 0] = text.replace("-", "").split(/[:;]/).map(Number).reverse();
  return (text.startsWith("-") ? -1 : 1) * (frames + (seconds + 60 * minutes + 3600 * hours) * timecodeRate.value);
}
