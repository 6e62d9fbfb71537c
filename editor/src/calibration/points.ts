// Editing the projector's points. They are lasting edits, so measuring is never lost.
import { oneAtATime } from "../link/pacing";
import { fieldPatch, merge, runGroup, setField, type Patch } from "../show/edits";
import { valueOf } from "../show/entities";
import { askPixels, rounded, type Picked, type Pixel, type Point } from "../stage/questions";
import { notify, notifyOfFailure } from "../ui/notices";
import { clamp } from "../ui/numbers";
import { choosePoint, current, points, projector, type Pair } from "./session";

const SAME_PLACE_METRES = 1e-4;

const inTurn = oneAtATime();

function changePoints(change: () => Promise<unknown>): void {
  const id = projector.peek();
  inTurn(async () => (id && projector.peek() === id ? change() : undefined)).catch(notifyOfFailure);
}

function patchOf(list: readonly Pair[]): Patch {
  return fieldPatch([projector.peek()], "projector", "points", list);
}

export function patchOfPoint(index: number, change: Partial<Pair>): Patch {
  return patchOf(points.peek().map((each, at) => (at === index ? { ...each, ...change } : each)));
}

export function resolution(): Pixel {
  return valueOf<Pixel>(projector.value, "projector", "resolution");
}

/** The nearest pixel of the picture, since a crosshair off it cannot be seen. */
export function onPicture([x, y]: Pixel): Pixel {
  const [width, height] = resolution();
  return rounded([clamp(x, 0, width), clamp(y, 0, height)] as const, 2);
}

async function add(world: Point): Promise<void> {
  const isThere = (each: Pair): boolean =>
    each.world.every((value, axis) => Math.abs(value - (world[axis] ?? 0)) < SAME_PLACE_METRES);
  const known = points.peek().findIndex(isThere);
  if (known >= 0) return choosePoint(known);
  const [guess] = await askPixels(projector.peek(), [world]);
  const [width, height] = resolution();
  const list = [...points.peek(), { world, pixel: onPicture(guess ?? [width / 2, height / 2]) }];
  if (await merge(patchOf(list))) choosePoint(list.length - 1);
}

/** At the nearest vertex, or with `anywhere` at the very place. Its crosshair starts where the lens now puts it. */
export function addPicked({ vertex, point }: Picked, anywhere: boolean): void {
  const world = anywhere ? point && rounded(point, 3) : vertex;
  if (!projector.peek()) notify("Choose a projector first.");
  else if (!vertex || !world) notify("Click near a corner of a screen or a prop.");
  else changePoints(() => add(world));
}

export function setPoint(index: number, change: Partial<Pair>): void {
  changePoints(() => merge(patchOfPoint(index, change)));
}

export function setAxis(index: number, part: keyof Pair, axis: number, value: number): void {
  changePoints(async () => {
    const numbers = points.peek()[index]?.[part].map((each, at) => (at === axis ? value : each));
    if (numbers) await merge(patchOfPoint(index, { [part]: numbers }));
  });
}

/** Whether a solve may set that field. */
export function setSolved(field: string, solved: boolean): Promise<unknown> {
  const id = projector.peek();
  return inTurn(() => {
    const others = valueOf<string[]>(id, "calibration", "lock").filter((each) => each !== field);
    return setField(id, "calibration", "lock", solved ? others : [...others, field]);
  });
}

export function removeCurrent(): void {
  const index = current.peek();
  changePoints(() => merge(patchOf(points.peek().filter((_, at) => at !== index))));
}

/** A run of nudges is one undo step. */
export function nudge(right: number, down: number): void {
  const index = current.peek() ?? -1;
  const group = runGroup(`calibration/${projector.peek()}/${index}`);
  changePoints(async () => {
    const from = points.peek()[index]?.pixel;
    if (from) await merge(patchOfPoint(index, { pixel: onPicture([from[0] + right, from[1] + down]) }), { group });
  });
}
