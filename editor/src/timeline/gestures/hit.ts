// What is under the pointer.
import { arrangement, barsWithin, type Bar } from "../model/arrangement";
import { lanes, type Lane } from "../model/lanes";
import { boxOfBar, flags, handles, keysWithin, pointsOfKey } from "../model/shapes";
import type { Flag, Handle, KeyPoint } from "../model/shapes";
import { contains, frameAt, GUTTER, HEAD, laneTop, panes, rowAt, RULER, scrollbars, trackAt } from "../model/view";
import type { Point, Scrollbar } from "../model/view";

export type Hit =
  | { on: "scrollbar"; scrollbar: Scrollbar }
  | { on: "ruler" | "marks" | "nothing" }
  | { on: "flag" | "fade"; flag: Flag }
  | { on: "bar" | "start" | "end"; bar: Bar }
  | { on: "track" | "track name"; track: number }
  | { on: "key"; key: KeyPoint }
  | { on: "handle"; handle: Handle }
  | { on: "lane" | "lane name"; lane: Lane };

const REACH = 6;

function nearest<T extends Point>(candidates: readonly T[], { x, y }: Point): T | undefined {
  const miss = (each: T): number => Math.hypot(each.x - x, each.y - y);
  return candidates.filter((each) => miss(each) <= REACH + 1).sort((a, b) => miss(a) - miss(b))[0];
}

function inMarks(point: Point): Hit {
  const fading = flags.value.find(
    (flag) => flag.fadeX - flag.x > 2 * REACH && contains({ ...flag, x: flag.fadeX, width: 0 }, point, 4),
  );
  const flag = flags.value.filter((each) => contains(each, point, 3)).at(-1);
  return fading ? { on: "fade", flag: fading } : flag ? { on: "flag", flag } : { on: "marks" };
}

function inTracks(point: Point): Hit {
  const row = arrangement.value.rows[rowAt(point.y)];
  if (point.x < GUTTER) return row ? { on: "track name", track: row.track } : { on: "nothing" };
  const near = barsWithin(row, { start: frameAt(point.x - 2), end: frameAt(point.x + 2) });
  const bar = near.find(({ end }) => end > frameAt(point.x)) ?? near.at(-1);
  if (!bar) return { on: "track", track: trackAt(point.y) };
  const { x, width } = boxOfBar(bar);
  // A narrow layer can still be moved.
  const edge = width < 12 ? -Infinity : Math.min(REACH, width / 4);
  return { on: point.x < x + edge ? "start" : point.x > x + width - edge ? "end" : "bar", bar };
}

function inLanes(point: Point): Hit {
  const lane = lanes.value.find((each) => point.y < laneTop(each) + each.height);
  if (!lane) return { on: "nothing" };
  if (point.x < GUTTER) return { on: "lane name", lane };
  const around = keysWithin(lane, { start: frameAt(point.x - REACH), end: frameAt(point.x + REACH) });
  const key = nearest(
    around.flatMap((index) => pointsOfKey(lane, index)),
    point,
  );
  const handle = nearest(handles.value, point);
  return key ? { on: "key", key } : handle ? { on: "handle", handle } : { on: "lane", lane };
}

export function hitAt(point: Point): Hit {
  const scrollbar = scrollbars.value.find(({ trough }) => contains(trough, point));
  if (scrollbar) return { on: "scrollbar", scrollbar };
  if (point.y >= HEAD) return point.y < panes.value.lanes.top ? inTracks(point) : inLanes(point);
  if (point.x < GUTTER) return { on: "nothing" };
  return point.y < RULER ? { on: "ruler" } : inMarks(point);
}
