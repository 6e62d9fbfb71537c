// The tracks and their layers.
import { computed } from "@preact/signals";
import { valueOf, type Entity } from "../../show/entities";
import { clamp } from "../../ui/numbers";
import { arrangement, barsWithin, draft, selected, type Bar, type Row } from "../model/arrangement";
import { boxOfBar, ghost, titleOfBar } from "../model/shapes";
import {
  timelineEnd,
  GUTTER,
  panes,
  rowAt,
  rowHeight,
  rowTop,
  scale,
  size,
  visible,
  xOf,
  type Box,
} from "../model/view";
import { cssColor, fill, outline, theme, write } from "./ink";
import { Pen } from "./pen";
import { paintMedia, problemOf } from "./media";
import { pixelOf, Slivers } from "./slivers";

const NARROWEST_DETAILED = 36;
const NARROWEST_WITH_TEXT = 56;
const TITLE_HEIGHT = 14;
const KIND_COLORS: [kind: string, color: readonly number[]][] = [
  ["clip", [0.3, 0.5, 0.75]],
  ["text", [0.58, 0.44, 0.76]],
  ["animate", [0.25, 0.62, 0.64]],
  ["solid", [0.46, 0.49, 0.56]],
  ["layer", [0.66, 0.45, 0.55]],
];
const SOUND_COLOR = [0.3, 0.6, 0.45];

interface Look {
  head: string;
  body: string;
  pixel: number;
  enabled: boolean;
  /** What follows its title. */
  notes: string;
}

const looks = [new WeakMap<Entity, Look>(), new WeakMap<Entity, Look>()] as const;

function lookOf({ entity, span }: Bar): Look {
  const isSound = span?.clip?.kind === "sound";
  let look = looks[isSound ? 1 : 0].get(entity);
  if (look) return look;
  const enabled = valueOf<boolean>(entity, "layer", "enabled");
  const usual = isSound ? SOUND_COLOR : KIND_COLORS.find(([kind]) => entity.kinds.has(kind))?.[1];
  const color = valueOf<number[] | null>(entity, "layer", "color") ?? usual ?? [];
  const notes = [
    !enabled && "off",
    valueOf(entity, "layer", "section") === "locked" && "locked",
    valueOf<string[]>(entity, "chain", "nodes").length && "fx",
    Object.keys(entity.values.keys ?? {}).length && "keys",
  ];
  // Pale colours are dimmed further, so that the title can be read on any.
  const light = (enabled ? 1 : 0.45) * Math.min(0.72, 0.42 / (0.3 * (color[0] ?? 0) + 0.6 * (color[1] ?? 0) + 0.1));
  look = {
    head: cssColor(color, light),
    pixel: pixelOf(cssColor(color, light)),
    body: cssColor(color, light * 0.6),
    enabled,
    notes: notes.filter(Boolean).join(", "),
  };
  looks[isSound ? 1 : 0].set(entity, look);
  return look;
}

/** On whole pixels, and not far beyond the canvas. */
function crisp({ x, y, width, height }: Box): Box {
  const [from, to] = [Math.max(GUTTER - 4, Math.round(x)), Math.min(size.value.width + 4, Math.round(x + width))];
  return { x: from, y, width: Math.max(1, to - from - 1), height };
}

/** `origin` is where the bar's start would be without a trim that is being dragged. */
function paintDetailed(pen: Pen, bar: Bar, whole: Box, origin: number): void {
  const ink = theme();
  const look = lookOf(bar);
  const box = crisp(whole);
  const body = { ...box, y: box.y + TITLE_HEIGHT, height: box.height - TITLE_HEIGHT };
  const problem = problemOf(bar);
  fill(pen, problem ? "#7d2a25" : look.head, box.x, box.y, box.width, TITLE_HEIGHT);
  fill(pen, problem ? "#3a1715" : look.body, body.x, body.y, body.width, body.height);
  if (look.enabled) paintMedia(pen, bar, { ...box, height: TITLE_HEIGHT }, body, origin);
  const x = Math.max(box.x, GUTTER) + 4;
  const room = box.x + box.width - x - 2;
  const title = look.notes ? `${titleOfBar(bar)}  (${look.notes})` : titleOfBar(bar);
  write(pen, look.enabled ? ink.bright : ink.dim, title, x, box.y + TITLE_HEIGHT / 2 + 0.5, room);
  const text = problem ?? (bar.entity.values.text && valueOf<string>(bar.entity, "text", "text"));
  if (text && room >= NARROWEST_WITH_TEXT) write(pen, problem ? ink.danger : ink.text, text, x, body.y + 10, room);
  if (selected.value.has(bar.id)) outline(pen, ink.accent, box, 2);
}

const STILL = { start: 0, end: 0 };

function paintBars(pen: Pen, slivers: Slivers, bars: readonly Bar[], y: number, moved = STILL): void {
  const [zero, perFrame, picked, height] = [xOf(0), scale.value, selected.value, rowHeight.value - 3];
  const { accent, danger } = slivers;
  let covered = -Infinity;
  for (const bar of bars) {
    const x = zero + (bar.start + moved.start) * perFrame;
    const width = zero + (bar.end + moved.end) * perFrame - x;
    if (width >= NARROWEST_DETAILED) {
      paintDetailed(pen, bar, { x, y, width, height }, bar.start + (moved.start === moved.end ? moved.start : 0));
      continue;
    }
    const from = Math.round(x);
    const to = Math.max(from + 1, Math.round(x + width) - 1);
    const isPicked = moved !== STILL || (picked.size > 0 && picked.has(bar.id));
    if (to <= covered && !isPicked) continue;
    covered = to;
    slivers.add(isPicked ? accent : problemOf(bar) ? danger : lookOf(bar).pixel, from, to, y);
  }
}

function visibleRows(): [index: number, row: Row][] {
  const { top, height } = panes.value.tracks;
  const first = Math.max(0, rowAt(top));
  return arrangement.value.rows.slice(first, rowAt(top + height) + 1).map((row, at) => [first + at, row]);
}

const draggedIds = computed(() => draft.value?.ids);

/** The rows without what is being dragged, and that by its rows. It is worked out once for a drag. */
const parted = computed(() => {
  const ids = draggedIds.value;
  const rows = arrangement.value.rows;
  const part = (wanted: boolean): Row[] =>
    rows.map(({ track, bars }) => ({ track, bars: bars.filter(({ id }) => ids?.has(id) === wanted) }));
  return ids ? { staying: part(false), moving: part(true) } : { staying: rows, moving: [] };
});

function paintDraft(pen: Pen, shown: ReadonlySet<number>): void {
  const moved = draft.value;
  if (!moved) return;
  const slivers = new Slivers(pen, rowHeight.value - 3);
  const within = { start: visible.value.start - moved.end, end: visible.value.end - moved.start };
  parted.value.moving.forEach((row, index) => {
    const to = moved.tracks ? arrangement.value.firstRows.get(row.track + moved.tracks) : index;
    if (to !== undefined && shown.has(to)) paintBars(pen, slivers, barsWithin(row, within), rowTop(to) + 1, moved);
  });
  slivers.flush();
}

function paintStaying(pen: Pen): void {
  const ink = theme();
  const { top, height } = panes.value.tracks;
  const slivers = new Slivers(pen, rowHeight.value - 3);
  paintGround(pen, top, height);
  for (const [index, row] of visibleRows()) {
    const isLastOfTrack = arrangement.value.rows[index + 1]?.track !== row.track;
    if (isLastOfTrack) fill(pen, ink.raised, GUTTER, rowTop(index + 1) - 1, size.value.width, 1);
    paintBars(pen, slivers, barsWithin(parted.value.staying[index], visible.value), rowTop(index) + 1);
  }
  slivers.flush();
}

/** What stays is painted once for a drag, unless it scrolls. */
const backdrop = computed(() => {
  const pen = new Pen();
  paintStaying(pen);
  return pen;
});

/** It is lighter up to the timeline's end. */
export function paintGround(pen: Pen, top: number, height: number): void {
  const { width } = size.value;
  const end = arrangement.value.bars.size ? clamp(Math.round(xOf(timelineEnd.value)), GUTTER, width) : GUTTER;
  fill(pen, "#111317", GUTTER, top, end - GUTTER, height);
  fill(pen, theme().well, end, top, width - end, height);
}

export function paintTracks(pen: Pen): void {
  const ink = theme();
  if (draft.value) pen.repeat(backdrop.value);
  else paintStaying(pen);
  paintDraft(pen, new Set(visibleRows().map(([index]) => index)));
  if (!ghost.value) return;
  const box = crisp(boxOfBar({ ...ghost.value, row: arrangement.value.firstRows.get(ghost.value.track) ?? 0 }));
  fill(pen, ink["accent-wash"], box.x, box.y, box.width, box.height);
  outline(pen, ink.accent, box);
  write(pen, ink.bright, ghost.value.title, box.x + 5, box.y + 9);
}

export function paintTrackNames(pen: Pen): void {
  visibleRows().forEach(([index, { track, bars }], at) => {
    if (at === 0 || arrangement.value.firstRows.get(track) === index) {
      write(pen, bars.length ? theme().text : theme().faint, `Track ${track}`, 10, rowTop(index + 0.5), GUTTER - 14);
    }
    if (arrangement.value.rows[index + 1]?.track !== track)
      fill(pen, theme().line, 0, rowTop(index + 1) - 1, GUTTER, 1);
  });
}
