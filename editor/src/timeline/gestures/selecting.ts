// Dragging a rectangle around things, and dragging in the ruler.
import { isAdding, select, selection } from "../../show/selection";
import { timecode } from "../../show/time";
import { playhead, seek } from "../../show/transport";
import { arrangement, barsWithin, type Stretch } from "../model/arrangement";
import { keyName, lanes, pickedKeys, pickKeys } from "../model/lanes";
import { keysWithin, marquee, pointsOfKey, readout } from "../model/shapes";
import { snapper } from "../model/snapping";
import { frameAt, MARK_ROW, MARK_TOPS, panes, range, rowAt, xOf, type Pane } from "../model/view";
import { follow, pointOf } from "./follow";

interface Area extends Stretch {
  top: number;
  bottom: number;
}

function followMarquee(press: PointerEvent, pane: Pane["name"], take: (area?: Area) => void, cancel: () => void): void {
  const pressed = pointOf(press);
  const [frame, scroll] = [frameAt(pressed.x), panes.peek()[pane].scroll];
  follow(press, {
    pane,
    move({ x, y }) {
      const from = { x: xOf(frame), y: pressed.y + scroll - panes.peek()[pane].scroll };
      const [left, right] = [Math.min(x, from.x), Math.max(x, from.x)];
      const [top, bottom] = [Math.min(y, from.y), Math.max(y, from.y)];
      marquee.value = { x: left, y: top, width: right - left, height: bottom - top };
      take({ start: frameAt(left), end: frameAt(right), top, bottom });
    },
    click: () => take(),
    cancel,
  });
}

function idsIn(area: Area): string[] {
  const { rows, marks } = arrangement.peek();
  const covered =
    area.bottom < panes.peek().tracks.top ? [] : rows.slice(Math.max(0, rowAt(area.top)), rowAt(area.bottom) + 1);
  const flagged = marks.filter(
    ({ kind, frame }) =>
      frame >= area.start &&
      frame <= area.end &&
      area.top < MARK_TOPS[kind] + MARK_ROW &&
      area.bottom > MARK_TOPS[kind],
  );
  return [...covered.flatMap((row) => barsWithin(row, area)), ...flagged].map(({ id }) => id);
}

export function pressToSelect(press: PointerEvent): void {
  const before = selection.peek();
  const take = (area?: Area): void => select([...(isAdding(press) ? before : []), ...(area ? idsIn(area) : [])]);
  followMarquee(press, "tracks", take, () => select(before));
}

function keysIn(area: Area): string[] {
  return lanes.peek().flatMap((lane) =>
    keysWithin(lane, area)
      .filter((index) => pointsOfKey(lane, index).some(({ y }) => y >= area.top && y <= area.bottom))
      .map((index) => keyName(lane, index)),
  );
}

export function pressToPickKeys(press: PointerEvent): void {
  const before = pickedKeys.peek();
  const take = (area?: Area): void => pickKeys([...(isAdding(press) ? before : []), ...(area ? keysIn(area) : [])]);
  followMarquee(press, "lanes", take, () => pickKeys(before));
}

/** It snaps only with Alt, so that every frame can be reached. */
export function pressToScrub(press: PointerEvent): void {
  const before = playhead.peek();
  const snap = snapper(undefined, false);
  const scrub = (x: number, on: boolean): void => seek(snap([0], frameAt(x), on));
  follow(press, { move: ({ x, altKey }) => scrub(x, altKey), cancel: () => seek(before) });
  scrub(pointOf(press).x, press.altKey);
}

export function pressToMarkRange(press: PointerEvent): void {
  const before = range.peek();
  const snap = snapper();
  const anchor = Math.max(0, snap([0], frameAt(pointOf(press).x), press));
  follow(press, {
    move(step) {
      const other = Math.max(0, snap([0], frameAt(step.x), step));
      range.value = other === anchor ? undefined : { start: Math.min(anchor, other), end: Math.max(anchor, other) };
      readout.value = { ...step, text: timecode(Math.abs(other - anchor)) };
    },
    click: () => (range.value = undefined),
    cancel: () => (range.value = before),
  });
}
