// Where things are on the canvas, in CSS pixels, and which part of the timeline it shows.
import { batch, computed, signal } from "@preact/signals";
import { valueOf } from "../../show/entities";
import { fps } from "../../show/time";
import { status, timeline } from "../../show/transport";
import { clamp } from "../../ui/numbers";
import { preference } from "../../ui/preferences";
import { arrangement, type Stretch } from "./arrangement";
import { lanes, type Lane } from "./lanes";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export const GUTTER = 104;
export const RULER = 20;
export const MARK_ROW = 16;
export const MARK_TOPS = { break: RULER, cue: RULER + MARK_ROW };
export const HEAD = RULER + 2 * MARK_ROW;
export const SCROLLBAR = 10;
/** Room before frame 0, so that what stands there can be seen and grabbed. */
const LEAD = 10;
const LANE_MARGIN = 9;
const LANES_SHARE = 0.48;
const SCALES = { least: 1e-7, most: 60 };
const FITTED_SECONDS = 30;

export const size = signal({ width: 0, height: 0 });
/** Pixels to a frame. */
export const scale = signal(1);
/** The frame at the left edge. */
export const left = signal(0);
/** The timeline that the view was first fitted to. That waits for the lengths that only the server knows. */
export const fitted = signal<string | undefined>(undefined);
export const isFitted = computed(() => fitted.value === timeline.value);
export const tall = preference("timeline.tall", false);
export const rowHeight = computed(() => (tall.value ? 64 : 36));
/** The stretch between the in and the out mark. */
export const range = signal<Stretch | undefined>(undefined);
/** While the pointer is down, the lanes keep their room, so that nothing moves under it. */
export const heldLanesHeight = signal<number | undefined>(undefined);

const wantedScroll = { tracks: signal(0), lanes: signal(0) };

export interface Pane {
  name: keyof typeof wantedScroll;
  top: number;
  height: number;
  /** The height of all that it has, and how much of that is hidden above. */
  whole: number;
  scroll: number;
}

function pane(name: Pane["name"], top: number, height: number, whole: number): Pane {
  return { name, top, height, whole, scroll: clamp(wantedScroll[name].value, 0, Math.max(0, whole - height)) };
}

const lanesHeight = computed(() => lanes.value.reduce((sum, lane) => sum + lane.height, 0));

export const panes = computed(() => {
  const room = Math.max(0, size.value.height - HEAD - SCROLLBAR);
  const tracks = arrangement.value.rows.length * rowHeight.value;
  const keyed = lanesHeight.value;
  const below = heldLanesHeight.value ?? Math.min(keyed, Math.max(room - tracks, Math.round(room * LANES_SHARE)));
  return {
    tracks: pane("tracks", HEAD, room - below, tracks),
    lanes: pane("lanes", HEAD + room - below, below, keyed),
  };
});

export const timelineEnd = computed(() => status.value?.duration ?? 1);
/** The frame after the last that anything is on. */
const contentEnd = computed(() => Math.max(arrangement.value.end, timelineEnd.value));
const contentStart = computed(() => Math.min(0, arrangement.value.bars.values().next().value?.start ?? 0));
const timeWidth = computed(() => Math.max(1, size.value.width - GUTTER - LEAD - SCROLLBAR));

export const visible = computed<Stretch>(() => ({
  start: left.value - LEAD / scale.value,
  end: left.value + (timeWidth.value + SCROLLBAR) / scale.value,
}));

export function contains({ x, y, width, height }: Box, point: Point, slack = 0): boolean {
  return point.x >= x - slack && point.x < x + width + slack && point.y >= y && point.y < y + height;
}

export function xOf(frame: number): number {
  return GUTTER + LEAD + (frame - left.value) * scale.value;
}

/** With its fraction. */
export function frameAt(x: number): number {
  return left.value + (x - GUTTER - LEAD) / scale.value;
}

export function rowTop(row: number): number {
  return HEAD + row * rowHeight.value - panes.value.tracks.scroll;
}

/** It may be beyond the rows that there are. */
export function rowAt(y: number): number {
  return Math.floor((y - rowTop(0)) / rowHeight.value);
}

export function trackAt(y: number): number {
  const { rows } = arrangement.value;
  return rows[clamp(rowAt(y), 0, rows.length - 1)]?.track ?? 0;
}

export function laneTop(lane: Lane): number {
  return panes.value.lanes.top + lane.top - panes.value.lanes.scroll;
}

export function valuePerPixel({ range: [low, high] = [0, 0], height }: Lane): number {
  return (high - low) / (height - 2 * LANE_MARGIN);
}

export function yOfValue(lane: Lane, value: number): number {
  const perPixel = valuePerPixel(lane);
  return laneTop(lane) + (lane.range && perPixel ? LANE_MARGIN + (lane.range[1] - value) / perPixel : lane.height / 2);
}

export function valueAtY(lane: Lane, y: number): number {
  return (lane.range?.[1] ?? 0) - (y - laneTop(lane) - LANE_MARGIN) * valuePerPixel(lane);
}

export function scrollTo(frame: number): void {
  left.value = Math.max(frame, contentStart.value);
}

export function scrollPane({ name, whole, height }: Pane, to: number): void {
  wantedScroll[name].value = clamp(to, 0, Math.max(0, whole - height));
}

/** The frame at `x` stays there. */
export function zoom(times: number, x: number): void {
  const anchor = frameAt(x);
  const least = timeWidth.value / (20 * Math.max(contentEnd.value, FITTED_SECONDS * fps.value));
  batch(() => {
    scale.value = clamp(scale.value * times, Math.min(least, scale.value), SCALES.most);
    scrollTo(left.value + anchor - frameAt(x));
  });
}

export function fit({ start, end }: Stretch): void {
  batch(() => {
    scale.value = clamp((0.95 * timeWidth.value) / Math.max(1, end - start), SCALES.least, SCALES.most);
    scrollTo(start);
  });
}

/** A show with hardly a layer gets room for some. */
export function fitAll(): void {
  const least = arrangement.value.bars.size > 1 ? 0 : FITTED_SECONDS * fps.value;
  const set = valueOf<number | null>(timeline.value, "timeline", "duration") ?? 0;
  fit({ start: contentStart.value, end: Math.max(arrangement.value.end, set, least) });
}

export function isVisible(frame: number): boolean {
  return frame >= left.value && frame <= left.value + timeWidth.value / scale.value;
}

export function revealFrame(frame: number): void {
  if (!isVisible(frame)) scrollTo(frame - (0.05 * timeWidth.value) / scale.value);
}

export function revealIn(name: Pane["name"], top: number, height: number): void {
  const within = panes.value[name];
  scrollPane(within, Math.min(top, Math.max(within.scroll, top + height - within.height)));
}

export interface Scrollbar {
  trough: Box;
  thumb: Box;
  /** Scrolls as far as moving the thumb, from where it is now, by so many pixels. */
  move(dx: number, dy: number): void;
}

/** The thumb's offset and length, and what one pixel of its way stands for. */
function thumbOf(length: number, shown: number, whole: number, scroll: number): [number, number, number] {
  const thumb = Math.min(length, Math.max(24, (length * shown) / whole));
  const perPixel = (whole - shown) / Math.max(1, length - thumb);
  return [perPixel && scroll / perPixel, thumb, perPixel];
}

export const scrollbars = computed(() => {
  const { width, height } = size.value;
  const [from, first, shown] = [left.value, contentStart.value, timeWidth.value / scale.value];
  const whole = Math.max(contentEnd.value + shown / 2, from + shown) - first;
  const trough = { x: GUTTER, y: height - SCROLLBAR, width: width - GUTTER, height: SCROLLBAR };
  const [offset, length, frames] = thumbOf(trough.width, shown, whole, from - first);
  const bars: Scrollbar[] = [
    { trough, thumb: { ...trough, x: GUTTER + offset, width: length }, move: (dx) => scrollTo(from + dx * frames) },
  ];
  for (const each of Object.values(panes.value).filter((each) => each.height && each.whole > each.height)) {
    const trough = { x: width - SCROLLBAR, y: each.top, width: SCROLLBAR, height: each.height };
    const [offset, length, pixels] = thumbOf(each.height, each.height, each.whole, each.scroll);
    const move = (_: number, dy: number): void => scrollPane(each, each.scroll + dy * pixels);
    bars.push({ trough, thumb: { ...trough, y: each.top + offset, height: length }, move });
  }
  return bars;
});
