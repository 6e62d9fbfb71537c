// Each ease but a step is exactly a cubic Bézier, which is how it is drawn and how its handles begin.
import type { Ease } from "../../show/keys";

type Bezier = readonly [x1: number, y1: number, x2: number, y2: number];

const even = (y1: number, y2: number): Bezier => [1 / 3, y1, 2 / 3, y2];

export const EASES = new Map<string, Bezier | undefined>([
  ["linear", even(1 / 3, 2 / 3)],
  ["step", undefined],
  ["ease_in", even(0, 1 / 3)],
  ["ease_out", even(2 / 3, 1)],
  ["ease_in_out", even(0, 1)],
]);

export function easeName(ease: Ease = "linear"): string {
  return typeof ease === "string" ? ease.toLowerCase() : "bezier";
}

/** Undefined for a step. */
export function bezierOf(ease?: Ease): Bezier | undefined {
  return typeof ease === "object" ? ease : EASES.get(easeName(ease));
}
