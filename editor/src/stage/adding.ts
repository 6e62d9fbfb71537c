// Putting new things on the stage, where the view looks.
import { Box, Circle, Cone, Cylinder, FileBox, Folder, Grid3x3, Lightbulb, Monitor } from "lucide-preact";
import { MoveRight, Pill, Projector, Spline, Square, Sun, Video, type LucideIcon } from "lucide-preact";
import type { JsonObject } from "../link/json";
import { merge, newGroup } from "../show/edits";
import { freeId, has, idsWith, valueOf } from "../show/entities";
import { fieldOf } from "../show/schema";
import { select } from "../show/selection";
import { fps } from "../show/time";
import { titleOf } from "../show/titles";
import { onLine, placeOverPlayhead } from "../timeline/adding";
import type { MenuEntry, MenuItem } from "../ui/Menu";
import { notifyOfFailure } from "../ui/notices";
import { reparent } from "./arranging";
import { addModel } from "./models";
import { askFacing, askFocus, EYE, rounded, type Point, type Pose } from "./questions";
import { parentOf, stageSelection, topmost } from "./tree";

const MOVE_SECONDS = 5;
const SHAPE_ICONS = new Map([
  ["sphere", Circle],
  ["capsule", Pill],
  ["cylinder", Cylinder],
  ["plane", Square],
]);

/** Where the view looks, but at least `height` over the floor, and then moved `by`. */
async function spot(height: number, by: Point = [0, 0, 0]): Promise<Point> {
  const [x, y, z] = await askFocus();
  return rounded([x + by[0], Math.max(y, height) + by[1], z + by[2]] as const, 1);
}

async function add(name: string, components: JsonObject): Promise<void> {
  const id = freeId(name);
  if (await merge({ [id]: components })) select([id]);
}

async function addAt(name: string, components: JsonObject, height: number): Promise<void> {
  await add(name, { ...components, transform: { position: await spot(height) } });
}

async function projectorPose(): Promise<Pose> {
  const chosen = stageSelection.peek().filter((id) => has(id, "screen") || has(id, "prop"));
  const screens = idsWith("screen").filter((id) => valueOf(id, "screen", "kind") === "projection");
  const aimed = chosen.length ? chosen : screens.length === 1 ? screens : [];
  if (!aimed.length) return { position: await spot(0, [0, 0, 6]), rotation: [0, 0, 0] };
  const { position, rotation } = await askFacing(aimed);
  return { position: rounded(position, 3), rotation: rounded(rotation, 3) };
}

async function addProjector(): Promise<void> {
  const transform = await projectorPose();
  const id = freeId("projector");
  const patch = { [id]: { projector: {}, transform }, [freeId(`${id} out`)]: { output: { projector: id } } };
  if (await merge(patch)) select([id]);
}

async function addLight(kind: string): Promise<void> {
  const transform = { position: await spot(0, [0, 3.5, 3.5]), rotation: kind === "point" ? undefined : [-45, 0, 0] };
  await add(kind === "point" ? "light" : kind, { light: { kind }, transform });
}

function addCamera(): Promise<void> {
  const own = (field: string): Point => rounded(valueOf<Point>(EYE, "transform", field), 3);
  const transform = { position: own("position"), rotation: own("rotation") };
  return add("camera", { camera: { fov: Math.round(valueOf<number>(EYE, "camera", "fov")) }, transform });
}

/** Of the selection, if there is one. */
export async function addGroup(): Promise<void> {
  const members = topmost(stageSelection.peek());
  const first = members[0];
  if (first === undefined) return addAt("group", {}, 0);
  const [id, group] = [freeId("group"), newGroup()];
  const transform = { position: valueOf(first, "transform", "position"), parent: parentOf(first) || undefined };
  if (!(await merge({ [id]: { transform } }, { group }))) return;
  await reparent(members, id, group);
  select([id]);
}

function movable(): string[] {
  const chosen = topmost(stageSelection.value);
  return chosen.length > 1 ? chosen.filter((id) => !has(id, "curve")) : chosen;
}

/** Along a curve, if one is selected too. Otherwise it has a key at each end, where the target stands. */
async function addMoves(): Promise<void> {
  const targets = movable();
  const curve = stageSelection.peek().find((id) => has(id, "curve") && !targets.includes(id));
  const duration = Math.round(MOVE_SECONDS * fps.peek());
  const between = (from: Point | number, to = from): (number | Point | string)[][] => [
    [0, from, "ease_in_out"],
    [duration, to],
  ];
  const { frame: start, track, line } = await placeOverPlayhead(duration);
  const taken = new Set<string>();
  const moves = targets.map((target, at): [string, JsonObject] => [
    freeId(`${target} move`, taken),
    {
      layer: { ...onLine(line), start, duration, track: track + at },
      animate: { target, curve },
      keys: curve
        ? { "animate/progress": between(0, 1) }
        : { "transform/position": between(valueOf<Point>(target, "transform", "position")) },
    },
  ]);
  if (await merge(Object.fromEntries(moves))) select([...taken]);
}

function item(title: string, icon: LucideIcon, run: () => Promise<void>): MenuItem {
  return { title, icon, run: () => run().catch(notifyOfFailure) };
}

export function addMenu(): MenuEntry[] {
  const shapes = fieldOf("model", "shape")?.choices ?? [];
  const points = [-2, 0, 2].map((x) => [x, 0, x ? 0 : 1]);
  return [
    "Screens",
    item("Projection screen", Monitor, () => addAt("screen", { screen: {} }, 1.2)),
    item("LED screen", Grid3x3, () => addAt("led", { screen: { kind: "led" } }, 1.2)),
    item("Screen from a model file…", FileBox, () => addModel("screen")),
    "Props",
    ...shapes.map((shape) =>
      item(titleOf(shape), SHAPE_ICONS.get(shape) ?? Box, () => addAt(shape, { prop: {}, model: { shape } }, 0.5)),
    ),
    item("Prop from a model file…", FileBox, async () => addModel("prop", await spot(0))),
    "Projectors and lights",
    item("Projector", Projector, addProjector),
    item("Spot light", Cone, () => addLight("spot")),
    item("Point light", Lightbulb, () => addLight("point")),
    item("Sun", Sun, () => addLight("sun")),
    "-",
    item("Camera, from this view", Video, addCamera),
    item("Curve", Spline, () => addAt("curve", { curve: { points, smooth: true } }, 0)),
    item("Group", Folder, addGroup),
    { ...item("Move for the selection", MoveRight, addMoves), enabled: () => movable().length > 0 },
  ];
}
