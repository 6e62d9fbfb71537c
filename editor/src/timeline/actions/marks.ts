// Adding breaks and cues.
import { merge } from "../../show/edits";
import { freeId, idsWith, peekEntity, valueOf } from "../../show/entities";
import { select } from "../../show/selection";
import { timeline } from "../../show/transport";
import { onLine } from "../adding";
import { arrangement, type Mark } from "../model/arrangement";

function numberOf(id: string): string {
  return valueOf<string>(peekEntity(id), "cue", "number");
}

/** The roundest free number between those of the cues before and after, such as 2.1 between 2 and 3. */
function freeCueNumber(frame: number): string {
  const taken = new Set(idsWith("cue").map(numberOf));
  const cues = arrangement.peek().marks.filter(({ kind, id }) => kind === "cue" && isFinite(parseFloat(numberOf(id))));
  const numbers = (side: Mark[]): number[] => side.map(({ id }) => parseFloat(numberOf(id)));
  const before = numbers(cues.filter((cue) => cue.frame <= frame)).at(-1) ?? 0;
  const after = numbers(cues.filter((cue) => cue.frame > frame)).find((number) => number > before) ?? Infinity;
  for (let parts = 1; ; parts *= 10) {
    for (let count = Math.floor(before * parts + 1e-6) + 1; count / parts < after; count++) {
      if (!taken.has(String(count / parts))) return String(count / parts);
    }
  }
}

async function addMark(kind: Mark["kind"], frame: number, number?: string): Promise<void> {
  const there = arrangement.peek().marks.find((mark) => mark.kind === kind && mark.frame === frame);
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
