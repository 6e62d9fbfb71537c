// What a press, a double click or the wheel does, by what is under it.
import { isAdding, select, selection } from "../../show/selection";
import { seek } from "../../show/transport";
import { showDetails } from "../actions/details";
import { addKey } from "../actions/keys";
import { addBreak, addCue } from "../actions/marks";
import { arrangement } from "../model/arrangement";
import { keyName, pickKeys } from "../model/lanes";
import { snapLine } from "../model/shapes";
import { snapper } from "../model/snapping";
import { contains, frameAt, left, MARK_TOPS, panes, scale, scrollbars, scrollPane, scrollTo } from "../model/view";
import { valueAtY, zoom, type Pane, type Point, type Scrollbar } from "../model/view";
import { pressToFade, pressToMove, pressToTrim } from "./arranging";
import { follow, pointOf } from "./follow";
import { hitAt, type Hit } from "./hit";
import { pressHandle, pressKey } from "./keying";
import { pressToMarkRange, pressToPickKeys, pressToScrub, pressToSelect } from "./selecting";

const CURSORS: Partial<Record<Hit["on"], string>> = {
  ruler: "text",
  start: "w-resize",
  end: "e-resize",
  fade: "ew-resize",
  key: "move",
  handle: "crosshair",
};
const LINE_PIXELS = 24;
const ZOOM_PER_PIXEL = 0.003;

function paneAt({ y }: Point): Pane {
  const { tracks, lanes } = panes.peek();
  return lanes.height && y >= lanes.top ? lanes : tracks;
}

/** The whole frame that a click at `x` means. */
export function snappedFrame(x: number, keys: { altKey: boolean }): number {
  const frame = snapper()([0], frameAt(x), keys);
  snapLine.value = undefined;
  return Math.max(0, frame);
}

function pressToPan(press: PointerEvent): void {
  const [from, pane] = [left.peek(), paneAt(pointOf(press))];
  follow(press, {
    still: true,
    move({ dx, dy }) {
      scrollTo(from - dx / scale.peek());
      scrollPane(pane, pane.scroll - dy);
    },
  });
}

function pressScrollbar(press: PointerEvent, pressed: Scrollbar): void {
  const point = pointOf(press);
  const { x, y, width, height } = pressed.thumb;
  if (!contains(pressed.thumb, point)) pressed.move(point.x - x - width / 2, point.y - y - height / 2);
  const scrollbar = scrollbars.peek().find(({ trough }) => contains(trough, point));
  follow(press, { still: true, move: ({ dx, dy }) => scrollbar?.move(dx, dy) });
}

function selectTrack(press: PointerEvent, track: number): void {
  const ids = [...arrangement.peek().bars.values()].filter((bar) => bar.track === track).map(({ id }) => id);
  select([...(isAdding(press) ? selection.peek() : []), ...ids]);
}

// The first click of two may open the lanes under the pointer, so a double click is about what that one hit.
let lastHits: Hit[] = [];

export function onPointerDown(press: PointerEvent): void {
  const hit = hitAt(pointOf(press));
  lastHits = [...lastHits.slice(-1), hit];
  if (press.button === 1) pressToPan(press);
  if (press.button !== 0 || !press.isPrimary) return;
  if (!/^(key|handle|lane|ruler|scrollbar)/.test(hit.on)) pickKeys([]);
  switch (hit.on) {
    case "scrollbar":
      return pressScrollbar(press, hit.scrollbar);
    case "ruler":
      return press.shiftKey ? pressToMarkRange(press) : pressToScrub(press);
    case "flag":
      return pressToMove(press, hit.flag.mark.id, [hit.flag.mark.frame]);
    case "fade":
      return pressToFade(press, hit.flag.mark);
    case "bar":
      return pressToMove(press, hit.bar.id, [hit.bar.start, hit.bar.end]);
    case "start":
    case "end":
      return pressToTrim(press, hit.bar, hit.on);
    case "marks":
    case "track":
      // A finger has no wheel.
      return press.pointerType === "touch" ? pressToPan(press) : pressToSelect(press);
    case "track name":
      return selectTrack(press, hit.track);
    case "key":
      return pressKey(press, hit.key);
    case "handle":
      return pressHandle(press, hit.handle);
    case "lane":
      return pressToPickKeys(press);
    case "lane name":
      return pickKeys(hit.lane.keys.map((_, at) => keyName(hit.lane, at)));
  }
}

export function onDoubleClick(event: MouseEvent): void {
  const { x, y } = pointOf(event);
  const hit = lastHits[0] ?? hitAt({ x, y });
  if (hit.on === "lane") void addKey(hit.lane, snappedFrame(x, event), valueAtY(hit.lane, y));
  if (hit.on === "key") seek(hit.key.lane.origin + (hit.key.lane.keys[hit.key.index]?.[0] ?? 0));
  if (hit.on === "marks") void (y < MARK_TOPS.cue ? addBreak : addCue)(snappedFrame(x, event));
  if (hit.on === "flag") showDetails(hit.flag.mark.id);
  if (hit.on === "bar") showDetails(hit.bar.id);
}

export function onHover(event: PointerEvent): void {
  if (!event.buttons) (event.currentTarget as HTMLElement).style.cursor = CURSORS[hitAt(pointOf(event)).on] ?? "";
}

/** A plain wheel scrolls through time where there is nothing to scroll up and down. */
export function onWheel(event: WheelEvent): void {
  event.preventDefault();
  const point = pointOf(event);
  const pane = paneAt(point);
  const [dx = 0, dy = 0] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? LINE_PIXELS : 1));
  if (event.ctrlKey || event.metaKey || event.altKey) return zoom(Math.exp(-dy * ZOOM_PER_PIXEL), point.x);
  const sideways = event.shiftKey || pane.whole <= pane.height || point.y < panes.peek().tracks.top;
  scrollTo(left.peek() + (dx + (sideways ? dy : 0)) / scale.peek());
  if (!sideways) scrollPane(pane, pane.scroll + dy);
}
