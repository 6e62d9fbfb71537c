// Which bakes can be played, and which are stale.
import { computed, signal, type ReadonlySignal } from "@preact/signals";
import { apiGet } from "../link/http";
import { isList, sameJson } from "../link/json";
import { poll } from "../link/pacing";
import { idsWith, onChanges, valueOf } from "../show/entities";

export type BakeReport = { id: string; ready: boolean; stale: boolean; engine?: string };

const POLL_MS = 300;
// A file can change with no edit.
const RECHECK_MS = 3000;

const latest = signal<{ bakes: BakeReport[]; end?: number }>({ bakes: [] });
const edits = signal(0);

/** Grows with each change of the show itself, and not with an editor's camera. */
export const showEdits: ReadonlySignal<number> = edits;
export const bakes = computed(() => latest.value.bakes.filter(({ id }) => idsWith("bake").includes(id)));
/** Where a bake ends if nobody says. */
export const defaultBakeEnd = computed(() => latest.value.end);
/** Good while something runs followBakes(). */
export const staleBakes = computed(() => new Set(bakes.value.filter(({ stale }) => stale).map(({ id }) => id)));

/** Whether an enabled bake sets its pose. */
export function isBaked(id: string): boolean {
  const plays = (bake: string): boolean => {
    const bodies = valueOf(bake, "bake", "bodies");
    return valueOf(bake, "layer", "enabled") === true && isList(bodies) && bodies.includes(id);
  };
  return valueOf(id, "body", "kind") === "dynamic" && idsWith("bake").some(plays);
}

onChanges((changes) => {
  if (changes.some(({ before, after }) => before?.set ?? after?.set)) edits.value++;
});

/** The server works through a bake's frames to tell, so it is asked only when there is reason. Returns what stops it. */
export function followBakes(evenWithNone = false): () => void {
  let known = { edits: -1, ms: 0 };
  return poll(async () => {
    const now = { edits: edits.peek(), ms: performance.now() };
    const isSettled = now.edits === known.edits && bakes.peek().every(({ ready }) => ready);
    if ((isSettled && now.ms - known.ms < RECHECK_MS) || !(evenWithNone || idsWith("bake").length)) return;
    const found = await apiGet<typeof latest.value>("editor/physics/bakes");
    known = now;
    if (!sameJson(found, latest.peek())) latest.value = found;
  }, POLL_MS);
}
