// Test patterns and the names of outputs, as transient entities: never saved or undone, and gone with this page.
import { computed, effect, signal, untracked } from "@preact/signals";
import { sameJson, type JsonObject } from "../link/json";
import { peerName, viewLink } from "../link/links";
import { newestOnly } from "../link/pacing";
import { followedIds, has, idsWith, valueOf } from "../show/entities";
import { viewSize } from "../show/views";
import { notifyOfFailure } from "../ui/notices";
import { workspace } from "../ui/workspace";

const ON_TOP = 1_000_000;
const CARD = [960, 540] as const;
const TIMELINE = `test pattern ${peerName}`;

const patterned = followedIds();
export const identifying = signal(false);

/** For an output, a screen or a routing. */
export function showsPattern(id: string): boolean {
  return patterned.value.includes(id);
}

export function togglePattern(id: string): void {
  patterned.value = showsPattern(id) ? patterned.value.filter((each) => each !== id) : [...patterned.value, id];
}

function screensOf(output: string): string[] {
  const projector = valueOf<string | null>(output, "output", "projector");
  const targets = projector === null ? [] : valueOf<string[]>(projector, "projector", "targets");
  const own = projector === null ? [valueOf<string | null>(output, "output", "screen")] : targets;
  const packed = idsWith("surface")
    .filter((each) => valueOf(each, "surface", "output") === output)
    .map((each) => valueOf<string | null>(each, "surface", "screen"));
  const thrownOn = projector !== null && !targets.length ? idsWith("screen") : [];
  return [...own, ...packed, ...thrownOn].flatMap((each) => each ?? []);
}

function layerOn(canvas: string, track: number): JsonObject {
  return { layer: { timeline: TIMELINE, track }, route: { to: canvas } };
}

// A screen of its own, since outputs may share theirs. As an LED screen it is passed over by projectors.
function nameCard(output: string): [string, JsonObject][] {
  const screen = `${TIMELINE} card ${output}`;
  const text = `${output}\n${viewSize(output)?.join(" × ") ?? ""}`;
  return [
    [screen, { screen: { resolution: CARD, kind: "led" }, transform: { scale: [0, 0, 0] } }],
    [`${TIMELINE} ground ${output}`, { grid: { label: false, color: "#30343c" }, ...layerOn(screen, 0) }],
    [`${TIMELINE} name ${output}`, { text: { text, bold: true }, ...layerOn(screen, 1) }],
    [`${TIMELINE} surface ${output}`, { surface: { output, screen, z: ON_TOP } }],
  ];
}

const wanted = computed(() => {
  const canvases = patterned.value.flatMap((id) => (has(id, "output") ? screensOf(id) : id));
  const entities = new Map<string, JsonObject>([
    ...canvases
      .filter((each) => has(each, "canvas"))
      .map((each): [string, JsonObject] => [`${TIMELINE} on ${each}`, { grid: {}, ...layerOn(each, 0) }]),
    ...(identifying.value ? idsWith("output").flatMap(nameCard) : []),
  ]);
  return entities.size ? entities.set(TIMELINE, { timeline: { z: ON_TOP } }) : entities;
});

let standing = { joins: 0, entities: new Map<string, JsonObject>() };

const stand = newestOnly(async (next: typeof standing) => {
  const before = standing.joins === next.joins ? standing.entities : new Map<string, JsonObject>();
  if (sameJson([...before], [...next.entities])) return;
  const gone = [...before.keys()].map((id) => [id, null] as const);
  try {
    await viewLink.request("merge", Object.fromEntries<JsonObject | null>([...gone, ...next.entities]), {
      transient: true,
    });
    standing = next;
    // Its own timeline, so that it shows while the show is stopped, and leaves the show's length alone.
    if (next.entities.size) await viewLink.request("command", { name: "seek", argument: 0, timeline: TIMELINE });
  } catch (failure) {
    if (viewLink.connected) notifyOfFailure(failure);
  }
});

effect(() => {
  const next = { joins: viewLink.joins.value, entities: wanted.value };
  untracked(() => stand(next));
});

// So that none is forgotten on the way to Show mode.
effect(() => {
  if (workspace.value === "outputs" || workspace.value === "routing") return;
  patterned.value = [];
  identifying.value = false;
});
