import type { JSX } from "preact";
import type { Field } from "../../show/schema";
import { startDrag } from "../../ui/drag";
import { clamp } from "../../ui/numbers";
import type { Binding } from "../model/binding";
import { common } from "../model/values";

const WIDEST = 16384;
// In a range that is wider than this, most of the useful values are near zero.
const WIDEST_EVEN = 4;

export function hasSlider({ min = -Infinity, max = Infinity, live, unit }: Field): boolean {
  return max - min <= (live ? WIDEST : 1) && unit !== "frames";
}

/** From a value to its share of the track, and back. */
function scaleOf({ min = 0, max = 1, type, unit }: Field): [(value: number) => number, (share: number) => number] {
  const even = max - min <= (type === "integer" ? 16 : WIDEST_EVEN) || unit === "degrees";
  const power = even ? 1 : max - min <= 32 ? 2 : 3;
  const raised = (value: number, by: number): number => Math.sign(value) * Math.abs(value) ** by;
  const [low, high] = [raised(min, 1 / power), raised(max, 1 / power)];
  return [
    (value) => (raised(value, 1 / power) - low) / (high - low),
    (share) => {
      const raw = raised(low + share * (high - low), power);
      return clamp(type === "integer" ? Math.round(raw) : Number(raw.toPrecision(3)), min, max);
    },
  ];
}

/** Tab passes it by: the arrow keys work in the number beside it. */
export function Slider({ of }: { of: Binding }): JSX.Element {
  const [shareOf, valueAt] = scaleOf(of.field);
  const shared = common(of.values);
  const value = typeof shared === "number" ? shared : undefined;

  function onPointerDown(press: PointerEvent): void {
    if (press.button !== 0) return;
    const { left, width } = (press.currentTarget as Element).getBoundingClientRect();
    const under = (event: PointerEvent) => () => valueAt(clamp((event.clientX - left) / width, 0, 1));
    const end = (event: PointerEvent): void => void of.set(under(event));
    startDrag(press, { slack: 1, move: (event) => of.preview(under(event)), end, click: end, cancel: of.cancel });
  }

  return (
    <div
      class={`slider ${value === undefined ? "unknown" : ""}`}
      style={{ "--share": clamp(shareOf(value ?? 0), 0, 1) }}
      role="slider"
      aria-label={`${of.label} slider`}
      aria-valuemin={of.field.min}
      aria-valuemax={of.field.max}
      aria-valuenow={value}
      onPointerDown={onPointerDown}
    />
  );
}
