// Moving and trimming layers, and moving breaks and cues.
import { batch } from "@preact/signals";
import type { JsonObject } from "../../link/json";
import { edit, Gesture, newGroup, type EditOptions, type Patch } from "../../show/edits";
import { hush, peekEntity, valueOf } from "../../show/entities";
import { isAdding, select, selectByClick, selection } from "../../show/selection";
import { fps, timecode } from "../../show/time";
import { playhead } from "../../show/transport";
import { clamp } from "../../ui/numbers";
import { arrangement, chosen, draft, extentOf, held, selected, type Bar, type Mark } from "../model/arrangement";
import { readout } from "../model/shapes";
import { snapper } from "../model/snapping";
import { refreshSpans } from "../model/spans";
import { HEAD, trackAt } from "../model/view";
import { follow, pointOf } from "./follow";

// Of a larger selection, only what can be on the outputs is sent while the drag lasts.
const MOST_SENT_LIVE = 24;

function signedTime(frames: number): string {
  return (frames < 0 ? "" : "+") + timecode(frames);
}

let unhush: (() => void) | undefined;

function letGo(): void {
  batch(() => {
    unhush?.();
    unhush = held.value = draft.value = undefined;
  });
}

/** Ends a drag. Its draft is drawn until the server has answered, so that nothing jumps back meanwhile. */
async function settle(gesture: Gesture, args?: JsonObject, options?: EditOptions): Promise<void> {
  const own = unhush;
  if (args) await gesture.commit(args, options);
  else gesture.cancel();
  if (unhush === own) letGo();
  void refreshSpans();
}

function hold(): void {
  letGo();
  held.value = arrangement.peek();
  unhush = hush();
}

function movePatch(bars: Iterable<Bar>, marks: readonly Mark[], by: number, tracks: number, live: boolean): Patch {
  const patch = new Map<string, JsonObject>();
  // A transient value stays until it is replaced, even by the one that the layer began with.
  for (const { id, start, track } of bars) {
    const layer = { ...((by || live) && { start: start + by }), ...((tracks || live) && { track: track + tracks }) };
    patch.set(id, { layer });
  }
  for (const { id, kind, frame } of marks) patch.set(id, { ...patch.get(id), [kind]: { frame: frame + by } });
  return Object.fromEntries(patch);
}

/** Whether a layer is on the outputs, or about to be, where the server has it or where it is going. */
function matters(by: number, sent: ReadonlySet<Bar>): (bar: Bar) => boolean {
  const [now, soon] = [playhead.peek(), playhead.peek() + fps.peek()];
  const shows = ({ start, end }: Bar, moved: number): boolean => start + moved <= soon && end + moved > now;
  const movedThere = (bar: Bar): number => valueOf<number>(peekEntity(bar.id), "layer", "start") - bar.start;
  return (bar) => shows(bar, by) || shows(bar, sent.has(bar) ? movedThere(bar) : 0);
}

/** Nothing is moved to before frame 0 or below track 0, unless something is there already. */
export function limitMove(what: { bars: readonly Bar[]; marks: readonly Mark[] }): { by: number; tracks: number } {
  const lowest = what.bars.reduce((low, { track }) => Math.min(low, track), Infinity);
  const marksFrom = extentOf({ ...what, bars: [] }).start;
  const { start } = extentOf(what);
  return { by: -(start < 0 ? marksFrom : start), tracks: (arrangement.peek().rows.at(-1)?.track ?? 0) - lowest };
}

/** For a press on a layer or a mark, whose own edges snap along with those of the whole selection. */
export function pressToMove(press: PointerEvent, id: string, edges: readonly number[]): void {
  const pressed = pointOf(press);
  const wasSelected = selected.peek().has(id);
  const gesture = new Gesture();
  const begin = () => {
    hold();
    const what = chosen.peek();
    const { start, end } = extentOf(what);
    const ids = new Set(what.ids);
    const track = trackAt(pressed.y);
    return { ...what, ids, track, least: limitMove(what), snap: snapper(ids), edges: [...edges, start, end] };
  };
  let drag: ReturnType<typeof begin> | undefined;
  let [by, tracks] = [0, 0];
  const sent = new Set<Bar>();

  follow(press, {
    pane: pressed.y >= HEAD ? "tracks" : undefined,
    move(step) {
      drag ??= begin();
      const before = [by, tracks];
      by = step.shiftKey && pressed.y >= HEAD ? 0 : Math.max(drag.least.by, drag.snap(drag.edges, step.frames, step));
      tracks = pressed.y < HEAD ? 0 : Math.max(drag.least.tracks, trackAt(step.y) - drag.track);
      readout.value = { ...step, text: `${timecode((edges[0] ?? 0) + by)}   ${signedTime(by)}` };
      if (by === before[0] && tracks === before[1]) return;
      draft.value = { ids: drag.ids, start: by, end: by, tracks };
      const live = drag.bars.length <= MOST_SENT_LIVE ? drag.bars : drag.bars.filter(matters(by, sent));
      for (const bar of live) sent.add(bar);
      if (live.length || drag.marks.length) gesture.update(movePatch(live, drag.marks, by, tracks, true));
    },
    end: () =>
      settle(gesture, drag && (by || tracks) ? movePatch(drag.bars, drag.marks, by, tracks, false) : undefined),
    cancel: () => void settle(gesture),
    click: () => wasSelected && selectByClick(id, press),
  });
  if (!wasSelected) select(isAdding(press) ? [...selection.peek(), id] : [id]);
}

/** The other selected layers are trimmed by as much, though only this one is on the outputs meanwhile. */
export function pressToTrim(press: PointerEvent, bar: Bar, side: "start" | "end"): void {
  const gesture = new Gesture("trim");
  const bars = selected.peek().has(bar.id) ? chosen.peek().bars : [bar];
  const ids = new Set(bars.map(({ id }) => id));
  const snap = snapper(ids);
  const spare = bars.reduce((least, { start, end }) => Math.min(least, end - start - 1), Infinity);
  const before = Math.max(0, extentOf({ bars, marks: [] }).start);
  let by = 0;
  const trimmed = ({ id, start, end }: Bar) => ({ id, start, end, [side]: (side === "end" ? end : start) + by });

  function commit(): Promise<unknown> {
    const group = newGroup();
    const others = bars.filter(({ id }) => id !== bar.id).map((each) => edit("trim", trimmed(each), { group }));
    return Promise.all([...others, settle(gesture, trimmed(bar), { group })]);
  }

  follow(press, {
    move(step) {
      if (draft.peek()?.ids !== ids) {
        select([...ids]);
        hold();
      }
      const wanted = snap([bar[side]], step.frames, step);
      by = side === "end" ? Math.max(wanted, -spare) : clamp(wanted, -before, spare);
      const to = trimmed(bar);
      draft.value = { ids, start: to.start - bar.start, end: to.end - bar.end, tracks: 0 };
      readout.value = { ...step, text: `${timecode(to[side])}   lasts ${timecode(to.end - to.start)}` };
      gesture.update(to);
    },
    end: () => (by ? commit() : settle(gesture)),
    cancel: () => void settle(gesture),
    click: () => selectByClick(bar.id, press),
  });
}

export function pressToFade(press: PointerEvent, { id, kind, fade }: Mark): void {
  const gesture = new Gesture();
  follow(press, {
    move(step) {
      const frames = Math.max(0, fade + Math.round(step.frames));
      readout.value = { ...step, text: `Fade ${timecode(frames)}` };
      gesture.update({ [id]: { [kind]: { fade: frames } } });
    },
    end: () => gesture.commit(),
    cancel: () => gesture.cancel(),
  });
  select([id]);
}
