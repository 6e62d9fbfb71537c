// The screens and routings that layers can be sent to: which is chosen, who uses each, and how they are made.
import { computed } from "@preact/signals";
import type { JsonObject } from "../link/json";
import { followedId } from "../mapping/chosen";
import { rectAround, cornersOf, type Rect } from "../mapping/geometry";
import { changesOf, layoutOf, type Layout } from "../mapping/survey";
import { fieldPatch, merge } from "../show/edits";
import { freeId, has, idsWith, peekEntity, valueOf } from "../show/entities";
import { selection } from "../show/selection";
import { viewSize, type Size } from "../show/views";
import { removeWithBareOutputs } from "../stage/arranging";
import { askFacing, rounded } from "../stage/questions";
import { confirm } from "../ui/Dialog";
import { notify } from "../ui/notices";
import { counted } from "../ui/words";
import { freeStageEdge } from "./tiles";

const CANVAS_PIXELS = 1920;

export const lastChosen = followedId();
const routeChanges = changesOf("route");

const users = computed(() => {
  void routeChanges.value;
  const found = new Map<string | null, string[]>();
  for (const layer of idsWith("route")) {
    const to = valueOf<string | null>(peekEntity(layer), "route", "to");
    if (!found.get(to)?.push(layer)) found.set(to, [layer]);
  }
  return found;
});

export function chosenCanvas(): string | undefined {
  const last = lastChosen.value;
  return last !== undefined && has(last, "canvas") ? last : (idsWith("routing")[0] ?? idsWith("screen")[0]);
}

/** A routing's kind, or `screen`. */
export function kindOf(id: string): string {
  return has(id, "routing") ? valueOf<string>(id, "routing", "kind") : "screen";
}

export function isThrown(kind: string): boolean {
  return kind === "perspective" || kind === "parallel";
}

/** For null, those that go to every screen. */
export function layersOn(id: string | null): readonly string[] {
  return users.value.get(id) ?? [];
}

export function selectedLayers(): string[] {
  return selection.value.filter((id) => has(id, "route"));
}

export async function sendSelected(to: string | null): Promise<void> {
  const layers = selectedLayers();
  if (await merge(fieldPatch(layers, "route", "to", to ?? ""))) {
    notify(`Sent ${counted(layers.length, "layer")} to ${to ?? "every screen"}`);
  }
}

/** Where a new layer goes: to the thrown routing that every layer but solids goes to, or that the show has alone. */
export function usualRoute(): string | undefined {
  const thrown = idsWith("routing").filter((id) => isThrown(kindOf(id)));
  const used = [...users.value].filter(([, layers]) => layers.some((id) => !has(id, "solid"))).map(([to]) => to);
  const likely = used.length ? used : thrown;
  return likely.length === 1 ? thrown.find((id) => id === likely[0]) : undefined;
}

async function add(stem: string, components: JsonObject): Promise<void> {
  const id = freeId(stem);
  if (await merge({ [id]: components })) lastChosen.value = id;
}

/** The components of a screen that stands beside the others, in the shape of its pixels. */
export function newScreen(resolution: Size = [1920, 1080]): JsonObject {
  const size = [4, Number(((4 * resolution[1]) / resolution[0]).toPrecision(6))];
  const edge = freeStageEdge([]);
  return { screen: { resolution, size }, transform: edge && { position: [edge.x + 2, edge.y, 0] } };
}

export function addScreen(): Promise<void> {
  return add("screen", newScreen());
}

/** With a new camera in front of the screens, and a canvas of their shape that just covers them. */
async function addFitted(kind: string, screens: readonly string[]): Promise<boolean> {
  const faced = await askFacing(screens).catch(() => undefined);
  if (!faced || !Math.min(...faced.size)) return false;
  const { position, rotation, distance, size } = faced;
  const [across, down] = size.map((side) => 2 * Math.ceil((side / Math.max(...size)) * (CANVAS_PIXELS / 2) - 1e-3));
  const resolution = [across ?? 0, down ?? 0];
  const [width, fov] = rounded([size[0], (360 / Math.PI) * Math.atan(size[0] / 2 / distance)], 3);
  const id = freeId(kind);
  const camera = freeId(`${id} camera`);
  const transform = { position: rounded(position, 3), rotation: rounded(rotation, 3) };
  const made = await merge({
    [camera]: { camera: { resolution, width, fov }, transform },
    [id]: { routing: { kind, screens, camera, resolution } },
  });
  if (made) lastChosen.value = id;
  return made;
}

export async function addRouting(kind: string): Promise<void> {
  const screens = idsWith("screen");
  // A perspective is somebody's point of view, which a camera that the show has already is likely to be.
  const camera = kind === "perspective" ? idsWith("camera")[0] : undefined;
  if (isThrown(kind) && camera === undefined && (await addFitted(kind, screens))) return;
  await add(kind, { routing: { kind, screens: kind === "feed" ? undefined : screens, camera } });
}

/** Takes the screens along between a feed's regions and the other kinds' list. */
export function changeKind(id: string, kind: string): Promise<boolean> {
  const { canvas, regions } = diagramOf(id);
  const carried: JsonObject =
    kind === "feed" && regions.length
      ? { resolution: canvas, regions, screens: null }
      : kindOf(id) === "feed"
        ? { screens: regions.map(({ screen }) => screen) }
        : {};
  const hasOwn = valueOf<unknown[]>(id, "routing", kind === "feed" ? "regions" : "screens").length > 0;
  const camera = isThrown(kind) ? undefined : null;
  return merge({ [id]: { routing: { kind, camera, ...(hasOwn ? {} : carried) } } });
}

export async function deleteCanvas(id: string): Promise<void> {
  const count = layersOn(id).length;
  const fate = has(id, "screen") ? "be disabled" : "draw nowhere until they are sent elsewhere";
  if (count && !(await confirm(`Delete ${id}?`, `Its ${counted(count, "layer")} will ${fate}.`, "Delete"))) return;
  await removeWithBareOutputs([id]);
}

/** What to draw for a screen or a routing. Screens that are each a canvas of their own are set apart. */
export function diagramOf(id: string): Layout {
  const size = viewSize(id);
  if (size) return { canvas: size, regions: [{ screen: id, rect: [0, 0, ...size] }] };
  const layout = layoutOf(id) ?? { canvas: [0, 0], regions: [] };
  if (layout.canvas[0] > 0) return layout;
  let left = 0;
  const regions = layout.regions.map(({ screen, rect: [, , width, height] }) => {
    const rect: Rect = [left, 0, width, height];
    left += width + Math.ceil(width / 16);
    return { screen, rect };
  });
  const [, , ...canvas] = rectAround([[0, 0], ...regions.flatMap(({ rect }) => cornersOf(rect))]);
  return { canvas: regions.length ? canvas : [16, 9], regions };
}
