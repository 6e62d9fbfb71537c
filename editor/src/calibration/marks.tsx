// The points, as numbered marks over a picture.
import { effect, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { newestOnly } from "../link/pacing";
import { entity } from "../show/entities";
import { askPixels, EYE, type Pixel, type Point } from "../stage/questions";
import { choosePoint, current, outcome, points } from "./session";

/** The point with the largest error, if that is more than nothing. One behind the lens is the worst of all. */
export function worstPoint(): number | undefined {
  const errors = outcome.value.solution?.errors.map((error) => error ?? Infinity) ?? [];
  const most = Math.max(...errors);
  return most >= 0.005 ? errors.indexOf(most) : undefined;
}

interface MarkProps {
  index: number;
  left: string | number;
  top: string | number;
  onPointerDown: (press: PointerEvent) => void;
}

export function Mark({ index, left, top, onPointerDown }: MarkProps): JSX.Element {
  const outlier = outcome.value.solution?.outliers.includes(index);
  return (
    <div
      class={`calibration-mark ${index === current.value ? "current" : ""} ${outlier ? "outlier" : ""}`}
      role="img"
      aria-label={`Point ${index + 1}`}
      style={{ left, top }}
      onPointerDown={(press) => {
        if (press.button !== 0) return;
        press.stopPropagation();
        choosePoint(index);
        onPointerDown(press);
      }}
    >
      <span>{index + 1}</span>
    </div>
  );
}

/** For the 3D view. */
export function StageMarks(): JSX.Element {
  const pixels = useSignal<(Pixel | null)[]>([]);
  useEffect(() => {
    const ask = newestOnly(
      async (worlds: Point[]) => (pixels.value = worlds.length ? await askPixels(EYE, worlds) : []),
    );
    return effect(() => {
      if (entity(EYE)) ask(points.value.map(({ world }) => world));
    });
  }, [pixels]);
  return (
    <>
      {pixels.value
        .slice(0, points.value.length)
        .map(
          (pixel, index) =>
            pixel && <Mark key={index} index={index} left={pixel[0]} top={pixel[1]} onPointerDown={() => {}} />,
        )}
    </>
  );
}
