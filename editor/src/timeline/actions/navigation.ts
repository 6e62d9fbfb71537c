// Getting about without a pointer.
import { select } from "../../show/selection";
import { playhead, seek } from "../../show/transport";
import { arrangement, chosen } from "../model/arrangement";
import { pickKeys } from "../model/lanes";
import { edgeFrames } from "../model/snapping";
import { GUTTER, isVisible, range, revealFrame, revealIn, rowHeight, size, timelineEnd, visible } from "../model/view";
import { xOf, zoom } from "../model/view";

/** Scrolls to a layer or a mark, unless some of it shows. */
export function reveal(id: string): void {
  const { bars, marks } = arrangement.peek();
  const bar = bars.get(id);
  const mark = marks.find((each) => each.id === id);
  if (bar) revealIn("tracks", bar.row * rowHeight.peek(), rowHeight.peek());
  if (bar && (bar.end <= visible.peek().start || bar.start >= visible.peek().end)) revealFrame(bar.start);
  if (mark && !bar) revealFrame(mark.frame);
}

/** Selects the next layer or mark in the order of time, beginning at the playhead. */
export function stepSelection(way: 1 | -1): void {
  const { bars, marks } = arrangement.peek();
  const starts = new Map([...marks.map(({ id, frame }) => [id, frame] as const)]);
  for (const { id, start } of bars.values()) starts.set(id, start);
  const order = [...starts].sort((a, b) => a[1] - b[1]);
  if (way < 0) order.reverse();
  const at = order.findIndex(([id]) => id === chosen.peek().ids.at(-1));
  const fresh = order.find(([, start]) => (start - playhead.peek()) * way >= 0) ?? order.at(-1);
  const id = (at < 0 ? fresh : order[at + 1])?.[0];
  if (id === undefined) return;
  pickKeys([]);
  select([id]);
}

export function selectAll(): void {
  const { bars, marks } = arrangement.peek();
  pickKeys([]);
  select([...bars.keys(), ...marks.map(({ id }) => id)]);
}

export function stepToEdge(way: 1 | -1): void {
  const onward = edgeFrames().filter((frame) => frame >= 0 && (frame - playhead.peek()) * way > 0);
  const next = onward.at(way > 0 ? 0 : -1);
  if (next !== undefined) seek(next);
}

/** About the playhead if it shows. */
export function zoomBy(times: number): void {
  zoom(times, isVisible(playhead.peek()) ? xOf(playhead.peek()) : (GUTTER + size.peek().width) / 2);
}

/** The range stops before the frame that is marked as its end. */
export function markRange(side: "start" | "end"): void {
  const frame = playhead.peek();
  const { start = 0, end = 0 } = range.peek() ?? {};
  const marked =
    side === "start"
      ? { start: frame, end: end > frame ? end : Math.max(timelineEnd.peek(), frame + 1) }
      : { start: start < frame ? start : 0, end: frame };
  range.value = marked.end > marked.start ? marked : undefined;
}
