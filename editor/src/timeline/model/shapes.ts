// The places of marks, keys and handles, which painting, the pointer and screen readers share.
import { computed, signal } from "@preact/signals";
import { valueOf } from "../../show/entities";
import { arrangement, draft, firstWhere, type Bar, type Mark, type Stretch } from "./arrangement";
import { bezierOf } from "./eases";
import { numbersOf, pickedByLane, type Lane } from "./lanes";
import { MARK_ROW, MARK_TOPS, rowHeight, rowTop, scale, visible, xOf, yOfValue, type Box, type Point } from "./view";

const LETTER_WIDTH = 6.2;
const WIDEST_FLAG = 150;
const NARROWEST_FLAG = 3;
const MOST_KEYS_WITH_HANDLES = 8;

/** What passing gestures draw over the rest. */
export const marquee = signal<Box | undefined>(undefined);
export const snapLine = signal<number | undefined>(undefined);
export const readout = signal<(Point & { text: string }) | undefined>(undefined);
export const ghost = signal<(Stretch & { track: number; title: string }) | undefined>(undefined);

export function titleOfBar({ id, entity }: Bar): string {
  return valueOf<string>(entity, "layer", "label") || id;
}

export function boxOfBar({ start, end, row }: Stretch & { row: number }): Box {
  return { x: xOf(start), y: rowTop(row) + 1, width: (end - start) * scale.value, height: rowHeight.value - 3 };
}

export interface Flag extends Box {
  mark: Mark;
  /** Where its fade ends. */
  fadeX: number;
}

/** Of the marks in view, each cut short by the next. */
export const flags = computed(() => {
  const { start, end } = visible.value;
  const moved = draft.value;
  const lastOfKind = new Map<string, Flag>();
  return arrangement.value.marks
    .map((mark) => (moved?.ids.has(mark.id) ? { ...mark, frame: mark.frame + moved.start } : mark))
    .filter(({ frame, fade }) => frame <= end && frame + Math.max(fade, WIDEST_FLAG / scale.value) >= start)
    .sort((a, b) => a.frame - b.frame)
    .map((mark) => {
      const before = lastOfKind.get(mark.kind);
      // Those on one frame stand side by side.
      const x = before?.mark.frame === mark.frame ? before.x + before.width + 1 : xOf(mark.frame);
      if (before) before.width = Math.max(NARROWEST_FLAG, Math.min(before.width, x - before.x - 1));
      const width = Math.min(WIDEST_FLAG, 12 + mark.title.length * LETTER_WIDTH);
      const fadeX = xOf(mark.frame + mark.fade);
      const flag = { mark, x, y: MARK_TOPS[mark.kind] + 1, width, height: MARK_ROW - 2, fadeX };
      lastOfKind.set(mark.kind, flag);
      return flag;
    });
});

export interface KeyPoint extends Point {
  lane: Lane;
  index: number;
  axis: number;
}

/** One for each axis. */
export function pointsOfKey(lane: Lane, index: number): KeyPoint[] {
  const key = lane.keys[index];
  if (!key) return [];
  const x = xOf(lane.origin + key[0]);
  return (lane.range ? numbersOf(lane, key[1]) : [0]).map((value, axis) => {
    return { lane, index, axis, x, y: yOfValue(lane, value) };
  });
}

/** The indices of the keys in a stretch, and of `more` on each side. */
export function keysWithin({ keys, origin }: Lane, { start, end }: Stretch, more = 0): number[] {
  const first = Math.max(0, firstWhere(keys, (key) => origin + key[0] >= start) - more);
  const beyond = Math.min(keys.length, firstWhere(keys, (key) => origin + key[0] > end) + more);
  return Array.from({ length: Math.max(0, beyond - first) }, (_, at) => first + at);
}

/** A control point of the way from the key `index` to the next. */
export interface Handle extends Point {
  lane: Lane;
  index: number;
  which: 0 | 1;
  from: Point;
  to: Point;
}

function handlesAfter(lane: Lane, index: number): Handle[] {
  const bezier = bezierOf(lane.keys[index]?.[2]);
  const ends = pointsOfKey(lane, index + 1);
  // The axes share one ease, which shows best on the one that changes most.
  const [way] = pointsOfKey(lane, index)
    .map((from) => ({ from, to: ends[from.axis] ?? from }))
    .sort((a, b) => Math.abs(b.to.y - b.from.y) - Math.abs(a.to.y - a.from.y));
  if (!bezier || !way || Math.abs(way.to.y - way.from.y) < 1 || way.to.x - way.from.x < 24) return [];
  const { from, to } = way;
  const at = (u: number, v: number): Point => ({ x: from.x + u * (to.x - from.x), y: from.y + v * (to.y - from.y) });
  return [
    { lane, index, which: 0, from, to, ...at(bezier[0], bezier[1]) },
    { lane, index, which: 1, from, to, ...at(bezier[2], bezier[3]) },
  ];
}

/** Of the ways to and from the picked keys. */
export const handles = computed(() =>
  pickedByLane.value
    .filter(({ indices }) => indices.size <= MOST_KEYS_WITH_HANDLES)
    .flatMap(({ lane, indices }) =>
      [...new Set([...indices].flatMap((at) => [at - 1, at]))].flatMap((at) => handlesAfter(lane, at)),
    ),
);
