// The edits of a surface's masks, and the drawing of a new one.
import { signal } from "@preact/signals";
import { MAP_PANEL } from "../../mapping/commands";
import { between, cornersOf, toParts, type Point } from "../../mapping/geometry";
import { isPicked, pick } from "../../mapping/handles";
import { defineCommands } from "../../ui/commands";
import { notify } from "../../ui/notices";
import { currentSurface, type Mask } from "../surface";
import { changeSurface } from "./mode";

const LEAST_POINTS = 3;

/** The pixels that have been clicked, while a mask is being drawn. */
export const sketch = signal<readonly Point[] | undefined>(undefined);

export function pointName(mask: number, point: number): string {
  return `Mask ${mask + 1}, point ${point + 1}`;
}

export function pointNames(mask: Mask, index: number): string[] {
  return mask.points.map((_, point) => pointName(index, point));
}

/** The masks that have a picked point, by their places in the list. */
export function pickedMasks(): number[] {
  return (currentSurface()?.masks ?? []).flatMap((mask, index) =>
    pointNames(mask, index).some(isPicked) ? index : [],
  );
}

/** `change` gives undefined to delete one. */
export function changeMasks(
  indices: readonly number[],
  change: (mask: Mask, index: number) => Mask | undefined,
  group?: string,
): Promise<boolean> {
  return changeSurface((now) => {
    const masks = now.masks.flatMap((mask, index) => (indices.includes(index) ? (change(mask, index) ?? []) : mask));
    return { masks };
  }, group);
}

async function addMask(points: readonly Point[]): Promise<void> {
  let index = 0;
  const added = await changeSurface(({ masks }) => {
    index = masks.length;
    return { masks: [...masks, { points }] };
  });
  if (added) pick(pointNames({ points }, index));
}

export function addBoxMask(): Promise<void> {
  return addMask(cornersOf([0.375, 0.375, 0.25, 0.25]));
}

export function finishSketch(): void {
  const [points, size] = [sketch.peek() ?? [], currentSurface()?.shape.size];
  if (points.length < LEAST_POINTS) return notify(`A mask needs at least ${LEAST_POINTS} points`);
  sketch.value = undefined;
  if (size) void addMask(points.map((pixel) => toParts(pixel, size)));
}

/** Halfway along the side that begins at that point. */
export async function insertPoint(index: number, after: number): Promise<void> {
  const inserted = await changeMasks([index], (mask) => ({
    ...mask,
    points: mask.points.flatMap((point, at, all) =>
      at === after ? [point, between(point, all[(at + 1) % all.length] ?? point)] : [point],
    ),
  }));
  if (inserted) pick([pointName(index, after + 1)]);
}

function insertAfterPicked(): void {
  const [index] = pickedMasks();
  const mask = currentSurface()?.masks[index ?? -1];
  if (mask && index !== undefined) void insertPoint(index, pointNames(mask, index).findIndex(isPicked));
}

function deletePicked(): void {
  const masks = currentSurface()?.masks ?? [];
  const kept = masks.map(
    (mask, index) => new Set(mask.points.flatMap((_, at) => (isPicked(pointName(index, at)) ? [] : at))),
  );
  if (kept.some(({ size }) => size > 0 && size < LEAST_POINTS)) {
    return notify(`A mask needs at least ${LEAST_POINTS} points. Select them all to delete it.`, "warning");
  }
  void changeMasks(pickedMasks(), (mask, index) => {
    const points = mask.points.filter((_, at) => kept[index]?.has(at));
    return points.length ? { ...mask, points } : undefined;
  });
  pick([]);
}

const anyPicked = (): boolean => pickedMasks().length > 0;
const sketching = (): boolean => sketch.value !== undefined;

defineCommands(
  "Outputs: masks",
  {
    insert: { title: "Insert a point", keys: ["I", "Insert"], enabled: anyPicked, run: insertAfterPicked },
    remove: { title: "Delete the points", keys: ["Delete", "Backspace"], enabled: anyPicked, run: deletePicked },
    finish: { title: "Close the mask being drawn", keys: ["Enter"], enabled: sketching, run: finishSketch },
    abandon: { title: "Stop drawing", keys: ["Escape"], enabled: sketching, run: () => (sketch.value = undefined) },
  },
  { panel: MAP_PANEL, workspaces: ["outputs"] },
);
