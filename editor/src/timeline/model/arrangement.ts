// The timeline that is being looked at, laid out in rows.
import { computed, signal } from "@preact/signals";
import { allEntities, revision, SHOW, valueOf, type Entity } from "../../show/entities";
import { selection } from "../../show/selection";
import { timeline } from "../../show/transport";
import { spanOf, spansRevision, type Span } from "./spans";

export interface Stretch {
  start: number;
  /** The frame after its last. */
  end: number;
}

/** A layer. */
export interface Bar extends Stretch {
  id: string;
  entity: Entity;
  track: number;
  row: number;
  span?: Span;
}

export interface Mark {
  id: string;
  kind: "break" | "cue";
  frame: number;
  fade: number;
  title: string;
}

/** A track takes as many rows as it needs for none of its layers to hide another. */
export interface Row {
  track: number;
  bars: Bar[];
}

interface Arrangement {
  /** From the highest track down, as the picture has them. */
  rows: Row[];
  firstRows: Map<number, number>;
  /** In the order of their starts. */
  bars: Map<string, Bar>;
  marks: Mark[];
  end: number;
}

const FEWEST_TRACKS = 3;
// Tracks are any numbers, and 100, 200 and 300 must not take 300 rows.
const MOST_EMPTY_TRACKS = 8;

export function lineOf(entity: Entity, component: string): string {
  return valueOf<string | null>(entity, component, "timeline") ?? SHOW;
}

const read = new WeakMap<Entity, { line: string; start: number; duration: number | null; track: number }>();
let previous = new Map<string, Bar>();

function barOf(entity: Entity, line: string): Bar | undefined {
  let own = read.get(entity);
  if (!own) {
    const field = (name: string): number => valueOf<number>(entity, "layer", name);
    own = { line: lineOf(entity, "layer"), start: field("start"), duration: field("duration"), track: field("track") };
    read.set(entity, own);
  }
  if (own.line !== line) return undefined;
  const { id } = entity;
  const span = spanOf(id);
  const before = (own.duration ?? span?.duration) ? undefined : previous.get(id);
  // The server's answer follows the entity by a moment, in which the layer keeps its length or is not shown.
  const duration = own.duration ?? span?.duration ?? (before && before.end - before.start);
  if (!duration) return undefined;
  return { id, entity, start: own.start, end: own.start + duration, track: own.track, row: 0, span };
}

function markOf(entity: Entity, kind: Mark["kind"]): Mark {
  const number = kind === "cue" ? valueOf<string>(entity, kind, "number") : "";
  return {
    id: entity.id,
    kind,
    frame: valueOf<number>(entity, kind, "frame"),
    fade: valueOf<number | null>(entity, kind, "fade") ?? 0,
    title: `${number} ${valueOf<string>(entity, kind, "label")}`.trim() || entity.id,
  };
}

/** Those in use, with a free one on top and the free ones between. */
function tracksAround(used: Iterable<number>): number[] {
  const rising = [...new Set([0, ...used])].sort((a, b) => a - b);
  const tracks = rising.flatMap((track, at) => {
    const gap = (rising[at + 1] ?? Math.max(track + 2, FEWEST_TRACKS)) - track - 1;
    return Array.from({ length: 1 + (gap > MOST_EMPTY_TRACKS ? 1 : gap) }, (_, step) => track + step);
  });
  return tracks.reverse();
}

function arrange(bars: Bar[], marks: Mark[]): Arrangement {
  bars.sort((a, b) => a.start - b.start || a.track - b.track || (a.id < b.id ? -1 : 1));
  const stacks = new Map<number, { bars: Bar[]; end: number }[]>();
  const byId = new Map<string, Bar>();
  let end = marks.reduce((last, mark) => Math.max(last, mark.frame + mark.fade), 0);
  for (const bar of bars) {
    let stack = stacks.get(bar.track);
    if (!stack) stacks.set(bar.track, (stack = []));
    let row = stack.find((each) => each.end <= bar.start);
    if (!row) stack.push((row = { bars: [], end: 0 }));
    row.bars.push(bar);
    row.end = bar.end;
    end = Math.max(end, bar.end);
    byId.set(bar.id, bar);
  }
  const rows: Row[] = [];
  const firstRows = new Map<number, number>();
  for (const track of tracksAround(stacks.keys())) {
    firstRows.set(track, rows.length);
    for (const row of stacks.get(track)?.reverse() ?? [{ bars: [] }]) {
      for (const bar of row.bars) bar.row = rows.length;
      rows.push({ track, bars: row.bars });
    }
  }
  return { rows, firstRows, bars: byId, marks: marks.sort((a, b) => a.frame - b.frame), end };
}

const current = computed(() => {
  void [revision.value, spansRevision.value];
  const line = timeline.value;
  const bars: Bar[] = [];
  const marks: Mark[] = [];
  for (const entity of allEntities()) {
    const bar = entity.kinds.has("layer") && barOf(entity, line);
    if (bar) bars.push(bar);
    if (entity.kinds.has("break") && lineOf(entity, "break") === line) marks.push(markOf(entity, "break"));
    if (entity.kinds.has("cue") && lineOf(entity, "cue") === line) marks.push(markOf(entity, "cue"));
  }
  const arranged = arrange(bars, marks);
  previous = arranged.bars;
  return arranged;
});

/** What a drag does to some layers and marks, in frames and tracks. Marks go with `start`. */
interface Draft {
  ids: ReadonlySet<string>;
  start: number;
  end: number;
  tracks: number;
}

/** While layers are dragged, rows stay as they were, and the draft is drawn over them. */
export const held = signal<Arrangement | undefined>(undefined);
export const draft = signal<Draft | undefined>(undefined);

export const arrangement = computed(() => held.value ?? current.value);
export const selected = computed<ReadonlySet<string>>(() => new Set(selection.value));

/** The part of the selection that is on this timeline. */
export const chosen = computed(() => {
  const bars = selection.value.flatMap((id) => arrangement.value.bars.get(id) ?? []);
  const marks = arrangement.value.marks.filter(({ id }) => selected.value.has(id));
  return { bars, marks, ids: [...new Set([...bars, ...marks].map(({ id }) => id))] };
});

export function extentOf({ bars, marks }: { bars: readonly Bar[]; marks: readonly Mark[] }): Stretch {
  const extent = { start: Infinity, end: -Infinity };
  for (const { start, end } of [...bars, ...marks.map(({ frame }) => ({ start: frame, end: frame }))]) {
    extent.start = Math.min(extent.start, start);
    extent.end = Math.max(extent.end, end);
  }
  return extent;
}

/** The index of the first item that passes a test, which all after it pass too. */
export function firstWhere<T>(items: ArrayLike<T>, passes: (item: T) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Those of a row that have a part in the stretch. */
export function barsWithin(row: Row | undefined, { start, end }: Stretch): Bar[] {
  const bars = row?.bars ?? [];
  return bars.slice(
    firstWhere(bars, (bar) => bar.end > start),
    firstWhere(bars, (bar) => bar.start >= end),
  );
}
