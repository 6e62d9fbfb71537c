// Points and rectangles in the pixels of whatever is being mapped, from its top left.
import type { Size } from "../show/views";

export type Point = readonly [x: number, y: number];
export type Rect = readonly [x: number, y: number, width: number, height: number];

export function plus(a: Point, b: Point): Point {
  return [a[0] + b[0], a[1] + b[1]];
}

export function minus(a: Point, b: Point): Point {
  return [a[0] - b[0], a[1] - b[1]];
}

export function times(point: Point, factor: number): Point {
  return [point[0] * factor, point[1] * factor];
}

export function dot(a: Point, b: Point): number {
  return a[0] * b[0] + a[1] * b[1];
}

export function between(a: Point, b: Point): Point {
  return times(plus(a, b), 0.5);
}

export function whole(point: Point): Point {
  return [Math.round(point[0]), Math.round(point[1])];
}

/** Rounded so that a whole pixel, once stored as a part, comes back whole. */
export function toPixels(part: Point, size: Size): Point {
  return [Number((part[0] * size[0]).toFixed(2)), Number((part[1] * size[1]).toFixed(2))];
}

export function toParts(pixel: Point, size: Size): Point {
  return [Number((pixel[0] / size[0]).toFixed(7)), Number((pixel[1] / size[1]).toFixed(7))];
}

export function rectAround(points: readonly Point[]): Rect {
  const [xs, ys] = [points.map((each) => each[0]), points.map((each) => each[1])];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

/** From the top left, clockwise. */
export function cornersOf([x, y, width, height]: Rect): Point[] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

export function contains([x, y, width, height]: Rect, point: Point): boolean {
  return point[0] >= x && point[0] <= x + width && point[1] >= y && point[1] <= y + height;
}

/** Undefined if they only touch, or are apart. */
export function overlap(a: Rect, b: Rect): Rect | undefined {
  const [x, y] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  const [right, bottom] = [Math.min(a[0] + a[2], b[0] + b[2]), Math.min(a[1] + a[3], b[1] + b[3])];
  return right > x && bottom > y ? [x, y, right - x, bottom - y] : undefined;
}

export type Placement = Record<"left" | "top" | "width" | "height", string>;

/** The style that lays an element over that part of its parent. */
export function placed([x, y, width, height]: Rect, size: Size): Placement {
  const share = (pixels: number, axis: 0 | 1): string => `${(100 * pixels) / size[axis]}%`;
  return { left: share(x, 0), top: share(y, 1), width: share(width, 0), height: share(height, 1) };
}

/** For an SVG polygon or polyline. */
export function path(points: readonly Point[]): string {
  return points.join(" ");
}

export function sizeLabel(size: Size): string {
  return `${size[0]} × ${size[1]}`;
}
