// What commands do to the selected layers, breaks and cues.
import { edit, fieldPatch, merge, newGroup, runGroup } from "../../show/edits";
import { valueOf } from "../../show/entities";
import { select } from "../../show/selection";
import { timecode, timecodeRate } from "../../show/time";
import { playhead, seek, timeline } from "../../show/transport";
import { notify } from "../../ui/notices";
import { limitMove } from "../gestures/arranging";
import { arrangement, chosen, extentOf, type Bar, type Stretch } from "../model/arrangement";
import { refreshSpans } from "../model/spans";
import { range } from "../model/view";
import { ask } from "./details";

/** The reply of an edit that makes entities. */
export interface Made {
  ids: Record<string, string>;
}

/** Selects what has been made of `ids`, but not what those own. */
export async function selectMade(ids: readonly string[], reply: Made | undefined): Promise<void> {
  if (!reply) return;
  const made = new Map(Object.entries(reply.ids));
  select(ids.flatMap((id) => made.get(id) ?? []));
  await refreshSpans();
}

/** The selected layers that the frame falls inside; or with none selected, all that it does. */
function barsAcross(frame: number): Bar[] {
  const among = chosen.value.bars.length ? chosen.value.bars : [...arrangement.value.bars.values()];
  return among.filter(({ start, end }) => start < frame && frame < end);
}

export async function split(frame: number): Promise<void> {
  const group = newGroup();
  const ids = barsAcross(frame).map(({ id }) => id);
  const hadSelection = chosen.peek().bars.length > 0;
  if (!ids.length) return notify(`No ${hadSelection ? "selected " : ""}layer runs across ${timecode(frame)}`);
  const replies = await Promise.all(ids.map((id) => edit<Made>("split", { id, frame }, { group })));
  const made = Object.fromEntries(replies.flatMap((reply) => Object.entries(reply?.ids ?? {})));
  if (hadSelection) await selectMade(ids, { ids: made });
}

export async function trimToPlayhead(side: "start" | "end"): Promise<void> {
  const [frame, group] = [playhead.peek(), newGroup()];
  const bars = chosen.peek().bars.filter((bar) => (side === "start" ? frame < bar.end : frame > bar.start));
  if (!bars.length) notify(`The playhead is ${side === "start" ? "after" : "before"} the whole of the selection`);
  await Promise.all(bars.map(({ id }) => edit("trim", { id, [side]: frame }, { group })));
}

export async function duplicate(): Promise<void> {
  const { ids } = chosen.peek();
  const { start, end } = extentOf(chosen.peek());
  await selectMade(ids, await edit<Made>("duplicate", { ids, at: end > start ? end : start + timecodeRate.peek() }));
}

export async function nudge(frames: number, tracks: number): Promise<void> {
  const { ids } = chosen.peek();
  const least = limitMove(chosen.peek());
  const move = { by: Math.max(frames, least.by), tracks: Math.max(tracks, least.tracks) };
  if (move.by || move.tracks) await edit("move", { ids, ...move }, { group: runGroup(`nudge ${ids.join("/")}`) });
}

export function allChosenHave(field: string, value: string | boolean): boolean {
  return chosen.value.bars.every(({ entity }) => valueOf(entity, "layer", field) === value);
}

export function setOnChosen(field: string, value: string | boolean | null): Promise<boolean> {
  const ids = chosen.peek().bars.map(({ id }) => id);
  return merge(fieldPatch(ids, "layer", field, value));
}

/** Opens up the marked range, or asks how much time to put in at `frame`. */
export function rippleInsert(frame: number): void {
  const marked = range.peek();
  const line = { timeline: timeline.peek() };
  if (marked) void edit("ripple_insert", { ...line, at: marked.start, frames: marked.end - marked.start });
  else {
    ask(
      `Insert time at ${timecode(frame)}`,
      "Insert",
      [{ label: "Length", text: "1s", isTime: true }],
      ([frames], refused) => edit("ripple_insert", { ...line, at: frame, frames }, { refused }),
    );
  }
}

/** Takes out the marked range, or else the selection and its time. */
export async function rippleDelete(marked: Stretch | undefined): Promise<void> {
  const what = marked
    ? { timeline: timeline.peek(), at: marked.start, frames: marked.end - marked.start }
    : { ids: chosen.peek().ids };
  const reply = await edit<{ frames: number; deleted: string[] }>("ripple_delete", what);
  if (!reply) return;
  range.value = undefined;
  if (marked) seek(marked.start);
  const deleted = reply.deleted.length ? `, and deleted ${reply.deleted.length} in it` : "";
  if (reply.frames) notify(`Took out ${timecode(reply.frames)}${marked ? deleted : ""}`);
  else notify("Deleted, but no time was taken out, because other layers are in it", "warning");
}
