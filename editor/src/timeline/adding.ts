// Putting new layers on the timeline.
import type { JsonObject } from "../link/json";
import { merge, newGroup } from "../show/edits";
import { freeId, peekEntity, SHOW, valueOf } from "../show/entities";
import type { LayerRecipe } from "../show/recipes";
import { select } from "../show/selection";
import { fps } from "../show/time";
import { playhead, timeline } from "../show/transport";
import { arrangement } from "./model/arrangement";
import { refreshSpans, spanOf, type Span } from "./model/spans";

export interface Place {
  frame: number;
  track: number;
  line: string;
}

const GUESSED_SECONDS = 10;
const PROBE_PATIENCE_MS = 5000;
const PROBE_PAUSE_MS = 20;

/** Only for drawing, and for finding room. The server decides how long a layer lasts. */
export function guessedFrames(recipes: readonly Pick<LayerRecipe, "seconds">[]): number {
  return Math.ceil(recipes.reduce((sum, { seconds }) => sum + (seconds ?? GUESSED_SECONDS), 0) * fps.value);
}

/** The part of a layer, a break or a cue that puts it on a timeline. */
export function onLine(line: string): JsonObject {
  return line === SHOW ? {} : { timeline: line };
}

async function probedSpan(id: string): Promise<Span | undefined> {
  const deadline = performance.now() + PROBE_PATIENCE_MS;
  for (await refreshSpans(); spanOf(id)?.unread && performance.now() < deadline; await refreshSpans()) {
    await new Promise((resume) => setTimeout(resume, PROBE_PAUSE_MS));
  }
  return spanOf(id);
}

export async function placeOverPlayhead(frames: number): Promise<Place> {
  const [frame, line] = [playhead.peek(), timeline.peek()];
  await refreshSpans();
  let track = 0;
  for (const bar of arrangement.peek().bars.values()) {
    if (bar.start < frame + frames && bar.end > frame) track = Math.max(track, bar.track + 1);
  }
  return { frame, track, line };
}

/** Puts layers in a row as one undo step, by default at the playhead and over what is there. Selects and gives them. */
export async function addLayers(recipes: readonly LayerRecipe[], place?: Place): Promise<string[]> {
  const { frame, track, line } = place ?? (await placeOverPlayhead(guessedFrames(recipes)));
  const group = newGroup();
  const ids: string[] = [];
  let start = frame;
  for (const { name, components } of recipes) {
    const id = freeId(name);
    const layer = { ...components.layer, ...onLine(line), start, track };
    if (!(await merge({ [id]: { ...components, layer } }, { group }))) break;
    if (ids.push(id) === recipes.length) break;
    const { duration, clip } = (await probedSpan(id)) ?? {};
    // What has no end of its own would reach the next break, and so run under the layers that follow it.
    if (duration && !(clip?.leg && !clip.repeats)) await merge({ [id]: { layer: { duration } } }, { group });
    start += duration ?? valueOf<number | null>(peekEntity(id), "layer", "duration") ?? 0;
  }
  await refreshSpans();
  if (ids.length) select(ids);
  return ids;
}
