// The cue list: the cues and breaks of the timeline that is being run.
import { computed } from "@preact/signals";
import { idsWith, SHOW, valueOf } from "../show/entities";
import { status, timeline } from "../show/transport";
import { go } from "./running";
import { labelOf } from "./words";

/** A cue, a break, or both at one frame. */
export interface Mark {
  ids: string[];
  frame: number;
  /** Only one with a number can stand by. */
  number: string;
  label: string;
  waits: boolean;
}

function onTimeline(kind: string): [id: string, frame: number][] {
  return idsWith(kind)
    .filter((id) => (valueOf(id, kind, "timeline") ?? SHOW) === timeline.value)
    .map((id) => [id, valueOf<number>(id, kind, "frame")]);
}

export const marks = computed(() => {
  const all: Mark[] = [];
  const firstAt = new Map<number, Mark>();
  for (const [id, frame] of onTimeline("cue")) {
    const mark = { ids: [id], frame, number: valueOf<string>(id, "cue", "number"), label: labelOf(id), waits: false };
    all.push(mark);
    if (!firstAt.has(frame)) firstAt.set(frame, mark);
  }
  for (const [id, frame] of onTimeline("break")) {
    const mark = firstAt.get(frame) ?? { ids: [], frame, number: "", label: "", waits: true };
    if (!firstAt.has(frame)) all.push(mark);
    firstAt.set(frame, mark);
    mark.ids.push(id);
    mark.label ||= labelOf(id);
    mark.waits = true;
  }
  return all.sort((a, b) => a.frame - b.frame);
});

export function markName({ number, label, ids }: Mark): string {
  return [number, label].filter(Boolean).join(" ") || (ids[0] ?? "");
}

export function markOf(id: string | null | undefined): Mark | undefined {
  return marks.value.find((mark) => mark.ids.includes(id ?? ""));
}

/** The index of the last mark that has been reached, or -1. */
export const currentAt = computed(() => {
  const now = status.value;
  if (!now || now.state === "stopped") return -1;
  const after = marks.value.findIndex((mark) => mark.frame > now.frame);
  return (after < 0 ? marks.value.length : after) - 1;
});

const standbyId = computed(() => (status.value?.next_cue?.standby ? status.value.next_cue.id : ""));

/** The index of the cue that is standing by, or -1. */
export const standbyAt = computed(() => marks.value.findIndex((mark) => mark.ids.includes(standbyId.value)));

/** The index of the one standing by, or else of the one after the current. It may be past the end. */
export const nextAt = computed(() => (standbyAt.value < 0 ? currentAt.value + 1 : standbyAt.value));

/** What GO will do, in words. */
export const goMeaning = computed(() => {
  const next = go.value;
  const state = status.value?.state;
  const mark = markOf(next?.id);
  if (!next) return "";
  if (next.does === "nothing") return "The timeline has ended";
  if (next.does === "play") {
    return state === "playing" ? "No break ahead" : state === "stopped" ? "Start from the top" : "Play on";
  }
  if (!mark) return "Play on";
  return next.does === "cue" ? `Cue ${markName(mark)}` : markName(mark) + (next.does === "early" ? ", early" : "");
});
