// Adding breaks and cues.
import type { JsonObject } from "../../link/json";
import { edit, merge, newGroup, type Patch } from "../../show/edits";
import { freeId, idsWith, peekEntity, valueOf } from "../../show/entities";
import type { LayerRecipe } from "../../show/recipes";
import { select } from "../../show/selection";
import { playhead, timeline } from "../../show/transport";
import { notify } from "../../ui/notices";
import { addLayers, onLine } from "../adding";
import { arrangement, chosen, extentOf, type Bar, type Mark } from "../model/arrangement";
import { ask } from "./details";

function numberOf(id: string): string {
  return valueOf<string>(peekEntity(id), "cue", "number");
}

interface Numbered {
  frame: number;
  number: string;
}

/** The roundest free number between those of the cues before and after, such as 2.1 between 2 and 3. */
function freeCueNumber(frame: number, coming: readonly Numbered[] = []): string {
  const taken = new Set([...idsWith("cue").map(numberOf), ...coming.map(({ number }) => number)]);
  const standing = arrangement.peek().marks.filter(({ kind }) => kind === "cue");
  const cues = [...standing.map(({ id, frame }) => ({ frame, number: numberOf(id) })), ...coming].sort(
    (a, b) => a.frame - b.frame,
  );
  const numbers = (side: Numbered[]): number[] => side.map(({ number }) => parseFloat(number)).filter(isFinite);
  const before = numbers(cues.filter((cue) => cue.frame <= frame)).at(-1) ?? 0;
  const after = numbers(cues.filter((cue) => cue.frame > frame)).find((number) => number > before) ?? Infinity;
  for (let parts = 1; ; parts *= 10) {
    for (let count = Math.floor(before * parts + 1e-6) + 1; count / parts < after; count++) {
      if (!taken.has(String(count / parts))) return String(count / parts);
    }
  }
}

function markAt(kind: Mark["kind"], frame: number): Mark | undefined {
  return arrangement.peek().marks.find((mark) => mark.kind === kind && mark.frame === frame);
}

async function addMark(kind: Mark["kind"], frame: number, number?: string): Promise<void> {
  const there = markAt(kind, frame);
  const id = there?.id ?? freeId(kind);
  if (there ?? (await merge({ [id]: { [kind]: { frame, number, ...onLine(timeline.peek()) } } }))) select([id]);
}

/** Where there is one already, these select it. */
export function addBreak(frame: number): Promise<void> {
  return addMark("break", frame);
}

export function addCue(frame: number): Promise<void> {
  return addMark("cue", frame, freeCueNumber(frame));
}

/** Each layer's start gets a break and a cue, where it lacks them. */
function cuesPatch(bars: readonly Bar[], first: string, fade: number | undefined): Patch {
  const [line, taken] = [onLine(timeline.peek()), new Set<string>()];
  const patch = new Map<string, JsonObject>();
  const made: Numbered[] = [];
  for (const { id, entity, start: frame } of bars) {
    if (made.at(-1)?.frame === frame) continue;
    const [cue, waits] = [markAt("cue", frame), markAt("break", frame)];
    const number = cue ? numberOf(cue.id) : made.length ? freeCueNumber(frame, made) : first;
    made.push({ frame, number });
    const label = valueOf<string>(entity, "layer", "label") || id;
    const parts = {
      cue: cue ? undefined : { frame, number, label, fade: frame ? undefined : fade, ...line },
      break: waits || !frame ? undefined : { frame, fade, ...line },
    };
    if (parts.cue ?? parts.break) patch.set(cue?.id ?? waits?.id ?? freeId(`cue ${number}`, taken), parts);
  }
  // With no break after it, the last would freeze as the timeline ends.
  const { end } = extentOf({ bars, marks: [] });
  if (end >= arrangement.peek().end && !markAt("break", end)) {
    patch.set(freeId("end", taken), { break: { frame: end, fade, ...line } });
  }
  return Object.fromEntries(patch);
}

/** Has each of the selected layers wait for GO. */
export function makeCues(group = newGroup()): void {
  const bars = chosen
    .peek()
    .bars.filter(({ start }) => start >= 0)
    .sort((a, b) => a.start - b.start || a.track - b.track);
  const [earliest] = bars;
  if (!earliest) return notify("Select the layers that should wait for GO");
  const there = markAt("cue", earliest.start);
  const usual = there ? numberOf(there.id) : freeCueNumber(earliest.start);
  const questions = [
    { label: "Fade", text: "0", isTime: true },
    ...(there ? [] : [{ label: bars.length > 1 ? "First number" : "Number", text: usual }]),
  ];
  ask("Make cues", "Make cues", questions, ([fade, first], refused) =>
    merge(cuesPatch(bars, String(first ?? usual), Number(fade) || undefined), { refused, group }),
  );
}

/** Puts layers in a row at the playhead, moves all that follows by their length, and offers to make cues of them. */
export async function insertAsCues(recipes: readonly LayerRecipe[]): Promise<void> {
  const [frame, line, group] = [playhead.peek(), timeline.peek(), newGroup()];
  // Only the server can tell their length, so they come first, and are brought back from the far side of the room.
  const ids = await addLayers(recipes, { frame, track: 0, line }, group);
  const frames = extentOf(chosen.peek()).end - frame;
  if (!ids.length || !(await edit("ripple_insert", { timeline: line, at: frame, frames }, { group }))) return;
  if (await edit("move", { ids, by: -frames }, { group })) makeCues(group);
}
