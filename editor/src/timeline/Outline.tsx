// What the canvas shows, as invisible elements in the same places, for screen readers and for tests.
import { computed, effect, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { staleBakes } from "../physics/bakes";
import { timecode } from "../show/time";
import { arrangement, barsWithin, chosen, held, selected, type Bar, type Mark } from "./model/arrangement";
import { keyName, lanes, pickedKeys } from "./model/lanes";
import { boxOfBar, flags, handles, keysWithin, pointsOfKey, titleOfBar } from "./model/shapes";
import { GUTTER, isFitted, laneTop, panes, range, rowAt, rowHeight, rowTop, scale, size, visible } from "./model/view";
import { xOf, type Box, type Point } from "./model/view";
import { problemOf } from "./paint/media";

interface Item extends Box {
  kind: "track" | "layer" | "break" | "cue" | "lane" | "key" | "handle";
  name: string;
  label: string;
  isSelected?: boolean;
  /** Its frames. */
  at?: string;
}

const MOST_BARS = 100;
const MOST_MARKS = 40;
const MOST_KEYS = 40;
const REST_MS = 150;

function describeBar(bar: Bar): string {
  const where = `track ${bar.track}, ${timecode(bar.start)} to ${timecode(bar.end)}`;
  return [titleOfBar(bar), where, problemOf(bar)].filter(Boolean).join(", ");
}

function describeMark({ kind, title, frame }: Mark): string {
  return `${kind === "cue" ? "Cue" : "Break"} ${title}, ${timecode(frame)}`;
}

function around({ x, y }: Point): Box {
  return { x: x - 4, y: y - 4, width: 8, height: 8 };
}

function trackItems(): Item[] {
  const { top, height } = panes.value.tracks;
  const first = rowAt(top);
  const rows = arrangement.value.rows.slice(first, rowAt(top + height - 1) + 1);
  const tracks = rows.map(({ track }, at): Item => {
    const box = { x: 0, y: rowTop(first + at), width: GUTTER, height: rowHeight.value };
    return { ...box, kind: "track", name: String(track), label: `Track ${track}` };
  });
  const bars = rows.flatMap((row) => barsWithin(row, visible.value)).slice(0, MOST_BARS);
  const layers = bars.map((bar): Item => {
    const [label, at] = [describeBar(bar), `${bar.start}:${bar.end}`];
    return { ...boxOfBar(bar), kind: "layer", name: bar.id, label, at, isSelected: selected.value.has(bar.id) };
  });
  const marks = flags.value.slice(0, MOST_MARKS).map(({ mark, ...box }): Item => {
    const { kind, id, frame } = mark;
    return { ...box, kind, name: id, label: describeMark(mark), at: `${frame}`, isSelected: selected.value.has(id) };
  });
  return [...tracks, ...layers, ...marks];
}

function laneItems(): Item[] {
  const keyed = lanes.value.flatMap((lane): Item[] => {
    const [name, label] = [`${lane.id}/${lane.address}`, `${lane.title} of ${lane.id}`];
    const box = { x: GUTTER, y: laneTop(lane), width: size.value.width - GUTTER, height: lane.height };
    if (box.y + box.height < panes.value.lanes.top || box.y > size.value.height) return [];
    const keys = keysWithin(lane, visible.value).slice(0, MOST_KEYS);
    const points = keys.flatMap((index) => pointsOfKey(lane, index));
    return [
      { ...box, kind: "lane", name, label },
      ...points.map((point): Item => {
        const [frame = 0, value] = lane.keys[point.index] ?? [];
        const text = `${label}, key at ${timecode(lane.origin + frame)}, ${JSON.stringify(value)}`;
        const isSelected = pickedKeys.value.has(keyName(lane, point.index));
        return { ...around(point), kind: "key", name, label: text, at: `${frame}`, isSelected };
      }),
    ];
  });
  const grips = handles.value.map((handle): Item => {
    return { ...around(handle), kind: "handle", name: `${handle.which}`, label: "Bézier handle" };
  });
  return [...keyed, ...grips];
}

const unread = computed(() => [...arrangement.value.bars.values()].filter(({ span }) => span?.unread));

// What is wrong with a file can come after its layer has, with the list of the show's folder.
const problems = computed(() => {
  const { start, end } = visible.value;
  const inView = unread.value.filter((bar) => bar.end > start && bar.start < end);
  return inView.slice(0, MOST_BARS).map(problemOf).join("\n");
});

const sources = computed(() => {
  const followed = [arrangement, held, lanes, selected, pickedKeys, panes, visible, staleBakes, problems];
  return followed.map(({ value }) => value);
});

/** Making it for each frame of a scroll would be slow, so it is busy until things have come to rest. */
export function Outline(): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [of, rest] = useState<unknown>();
  useLayoutEffect(
    () =>
      effect(() => {
        const now = sources.value;
        if (box.current?.ariaBusy === "false") box.current.ariaBusy = "true";
        const timer = held.value || !isFitted.value ? undefined : setTimeout(() => rest(now), REST_MS);
        return () => clearTimeout(timer);
      }),
    [],
  );
  useLayoutEffect(() => {
    if (box.current) box.current.ariaBusy = String(of !== sources.peek());
  });
  const { items, zero, perFrame } = untracked(() => ({
    items: [...trackItems(), ...laneItems()],
    zero: xOf(0),
    perFrame: scale.value,
  }));
  return (
    <div
      ref={box}
      class="timeline-outline"
      role="listbox"
      aria-label="In view"
      aria-multiselectable
      data-zero={zero}
      data-scale={perFrame}
    >
      {items.map(({ x, y, width, height, ...item }, at) => (
        <div
          key={at}
          role="option"
          aria-label={item.label}
          aria-selected={item.isSelected ?? false}
          data-kind={item.kind}
          data-name={item.name}
          data-at={item.at}
          style={{ left: x, top: y, width, height }}
        />
      ))}
    </div>
  );
}

/** The selection and the range in words, which a screen reader speaks as they change. */
export function Summary(): JSX.Element {
  const { bars, marks, ids } = chosen.value;
  const one = bars[0] ? describeBar(bars[0]) : marks[0] ? describeMark(marks[0]) : "";
  const marked = range.value && `Range ${timecode(range.value.start)} to ${timecode(range.value.end)}`;
  return (
    <span class="clipped dim grow" role="status" aria-label="Selection">
      {marked ?? (ids.length > 1 ? `${ids.length} selected` : one)}
    </span>
  );
}
