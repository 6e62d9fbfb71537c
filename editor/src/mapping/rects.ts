// The handles that move and resize a rectangle.
import type { Handle, Moves } from "./handles";
import { minus, type Point, type Rect } from "./geometry";

// Where each lies in the rectangle. It moves the sides that it touches.
const GRIPS: readonly (readonly [title: string, across: number, down: number])[] = [
  ["top left", 0, 0],
  ["top", 0.5, 0],
  ["top right", 1, 0],
  ["right", 1, 0.5],
  ["bottom right", 1, 1],
  ["bottom", 0.5, 1],
  ["bottom left", 0, 1],
  ["left", 0, 0.5],
];

export function rectGrips(name: string, [x, y, width, height]: Rect): Handle[] {
  return GRIPS.map(([title, across, down]) => ({
    name: `${name} ${title}`,
    at: [x + across * width, y + down * height],
    along: across === 0.5 ? [0, 1] : down === 0.5 ? [1, 0] : undefined,
    class: "small",
  }));
}

/** After moves of its box, which is called `name`, or of its grips. It stays at least a pixel each way. */
export function movedRect(name: string, rect: Rect, to: Moves): Rect {
  const origin = to.get(name);
  if (origin) return [...origin, rect[2], rect[3]];
  let [left, top, right, bottom] = [rect[0], rect[1], rect[0] + rect[2], rect[1] + rect[3]];
  for (const [title, across, down] of GRIPS) {
    const at = to.get(`${name} ${title}`);
    if (!at) continue;
    if (across === 0) left = at[0];
    if (across === 1) right = at[0];
    if (down === 0) top = at[1];
    if (down === 1) bottom = at[1];
  }
  if (right - left < 1) [left, right] = left === rect[0] ? [left, left + 1] : [right - 1, right];
  if (bottom - top < 1) [top, bottom] = top === rect[1] ? [top, top + 1] : [bottom - 1, bottom];
  return [left, top, right - left, bottom - top];
}

function sides(rect: Rect, axis: 0 | 1): number[] {
  return [rect[axis], rect[axis] + rect[axis === 0 ? 2 : 3]];
}

/** `by`, adjusted on each axis so that a side of what moves meets the nearest side of a target within `reach`. */
export function snapToRects(moving: readonly Rect[], targets: readonly Rect[], by: Point, reach: number): Point {
  const excess = (axis: 0 | 1): number => {
    const lines = targets.flatMap((each) => sides(each, axis));
    const gaps = moving.flatMap((each) => sides(each, axis)).flatMap((side) => lines.map((to) => side + by[axis] - to));
    const least = gaps.reduce((best, gap) => (Math.abs(gap) < Math.abs(best) ? gap : best), Infinity);
    return Math.abs(least) <= reach ? least : 0;
  };
  return minus(by, [excess(0), excess(1)]);
}

/** What a drag of these handles moves, for snapping. */
export function boxesOf(handles: readonly Handle[], names: readonly string[]): Rect[] {
  return handles.filter((each) => names.includes(each.name)).map((each) => each.box ?? [...each.at, 0, 0]);
}

/** With its x, y, width or height replaced. */
export function withPart(rect: Rect, part: number, value: number): Rect {
  const changed: [...Rect] = [...rect];
  changed[part] = value;
  return changed;
}
