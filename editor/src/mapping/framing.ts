// Which part of the board is in view. One board is on screen at a time.
import { signal } from "@preact/signals";
import type { Size } from "../show/views";
import { clamp } from "../ui/numbers";
import { cornersOf, minus, plus, rectAround, times, type Point } from "./geometry";

interface Framing {
  /** CSS pixels for each of the board's. */
  scale: number;
  /** The board's pixel that is in the middle. */
  centre: Point;
}

/** CSS pixels left around the picture, for handles that go past its edge. */
const MARGIN = 56;
const MOST_SCALE = 32;
const LEAST_SCALE = 0.005;

/** The board's own pixels, and the CSS pixels that it is shown in. */
export const extent = signal<{ size: Size; room: Size }>({ size: [1, 1], room: [0, 0] });
const chosen = signal<Framing | undefined>(undefined);

function fitting(points: readonly Point[]): Framing {
  const { size, room } = extent.value;
  const [x, y, width, height] = rectAround([...cornersOf([0, 0, ...size]), ...points]);
  const scale = Math.min((room[0] - 2 * MARGIN) / width, (room[1] - 2 * MARGIN) / height);
  return { scale: clamp(scale, LEAST_SCALE, MOST_SCALE), centre: [x + width / 2, y + height / 2] };
}

export function framing(): Framing {
  return chosen.value ?? fitting([]);
}

/** Shows the whole picture and these points. With none outside it, it goes on fitting as the room changes. */
export function fit(points: readonly Point[] = []): void {
  const wide = fitting(points);
  chosen.value = wide.scale < fitting([]).scale ? wide : undefined;
}

/** `about` stays where it is. */
export function zoom(factor: number, about = framing().centre): void {
  const { scale, centre } = framing();
  const next = clamp(scale * factor, LEAST_SCALE, MOST_SCALE);
  chosen.value = { scale: next, centre: plus(about, times(minus(centre, about), scale / next)) };
}

export function centreOn(centre: Point): void {
  chosen.value = { ...framing(), centre };
}

/** Pans, if that is needed for the point to be seen. */
export function reveal(point: Point): void {
  const { scale, centre } = framing();
  const [x, y] = times(minus(point, centre), scale);
  const [width, height] = extent.value.room;
  if (Math.abs(x) > width / 2 || Math.abs(y) > height / 2) centreOn(point);
}
