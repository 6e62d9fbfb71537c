// Putting new layers on the timeline.
import type { JsonObject } from "../link/json";
import { fetchFacts } from "../media/facts";
import { fileAt } from "../media/files";
import { usualRoute } from "../routing/canvases";
import { merge, newGroup } from "../show/edits";
import { freeId, idsWith, peekEntity, SHOW, valueOf } from "../show/entities";
import type { LayerRecipe } from "../show/recipes";
import { closureOf } from "../show/schema";
import { select } from "../show/selection";
import { fps } from "../show/time";
import { playhead, timeline } from "../show/transport";
import { notify } from "../ui/notices";
import { arrangement } from "./model/arrangement";
import { refreshSpans, spanOf, type Span } from "./model/spans";

export interface Place {
  frame: number;
  track: number;
  line: string;
}

const GUESSED_SECONDS = 10;
const NEW_RATE = 30;
const OTHER_RATES = [23.976, 24, 25, 29.97, 48, 50, 59.94, 60];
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

/** As `scrim new` does, an untouched show takes the rate of its first video, which then plays frame for frame. */
async function adoptRate(recipes: readonly LayerRecipe[], group: string): Promise<void> {
  const paths = recipes.map(({ components }) => components.clip?.media).filter((path) => typeof path === "string");
  const media = paths.find((path) => fileAt(path)?.kind === "video");
  const isUntouched =
    fps.peek() === NEW_RATE && !["layer", "break", "cue", "keys"].some((kind) => idsWith(kind).length);
  const facts = isUntouched && media ? await fetchFacts(media).catch(() => undefined) : undefined;
  const rate = Number(facts?.rate?.toFixed(3));
  if (facts?.variable || !OTHER_RATES.includes(rate)) return;
  if (await merge({ [SHOW]: { timeline: { fps: rate } } }, { group })) {
    notify(`The show now runs at ${rate} fps, as its first video does`);
  }
}

/** Puts layers in a row as one undo step, by default at the playhead and over what is there. Selects and gives them. */
export async function addLayers(recipes: readonly LayerRecipe[], place?: Place, group = newGroup()): Promise<string[]> {
  await adoptRate(recipes, group);
  const { frame, track, line } = place ?? (await placeOverPlayhead(guessedFrames(recipes)));
  const to = usualRoute();
  const ids: string[] = [];
  let start = frame;
  for (const { name, components } of recipes) {
    const id = freeId(name);
    const layer = { ...components.layer, ...onLine(line), start, track };
    const route = to && closureOf(Object.keys(components)).has("route") ? { to } : undefined;
    if (!(await merge({ [id]: { route, ...components, layer } }, { group }))) break;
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
