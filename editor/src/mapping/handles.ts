// Picking, dragging and nudging the handles on the board, whatever they stand for.
import { computed, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { newestOnly, oneAtATime } from "../link/pacing";
import { Gesture, merge, newGroup, type Patch } from "../show/edits";
import { isAdding } from "../show/selection";
import { startDrag } from "../ui/drag";
import { notifyOfFailure } from "../ui/notices";
import { framing } from "./framing";
import { dot, minus, plus, times, whole, type Point, type Rect } from "./geometry";

export interface Handle {
  /** Its label. No other handle of the rig has it. */
  name: string;
  at: Point;
  /** It moves only this way, or the opposite one. */
  along?: Point;
  /** It is this whole box, whose top left is `at`. */
  box?: Rect;
  content?: ComponentChildren;
  class?: string;
}

export type Moves = ReadonlyMap<string, Point>;

/** The handles of something as it is at one moment. */
export interface Rig {
  handles: readonly Handle[];
  /** The edit that puts these handles on these pixels. */
  move(to: Moves): Patch | Promise<Patch>;
  /** Adjusts a drag of these handles to meet whatever is within `reach` pixels. */
  snap?(names: readonly string[], by: Point, reach: number): Point;
  /** What lies under the handles, in SVG. `at` says where each is drawn, which in a drag is ahead of the show. */
  draw?(at: (name: string) => Point): ComponentChildren;
}

export interface RigSource {
  now(): Rig | undefined;
  /** Waits until `now` has caught up with the show. */
  settle?(): Promise<unknown>;
}

/** In CSS pixels. */
export const SNAP_REACH = 7;
const FINE_DRAG = 0.1;
const inTurn = oneAtATime();

/** That of the board on screen. */
export const source = signal<RigSource | undefined>(undefined);
/** Where the handles of a drag are, until the show has them there. */
export const held = signal<Moves | undefined>(undefined);
const names = signal<readonly string[]>([]);
const nameSet = computed(() => new Set(names.value));

let nudgeGroup = newGroup();
let unsent: { by: Point; group: string } | undefined;

export function allHandles(): readonly Handle[] {
  return source.value?.now()?.handles ?? [];
}

export function isPicked(name: string): boolean {
  return nameSet.value.has(name);
}

export function pickedHandles(): Handle[] {
  return names.value.length ? allHandles().filter((each) => isPicked(each.name)) : [];
}

export function pick(wanted: readonly string[]): void {
  names.value = [...new Set(wanted)];
  nudgeGroup = newGroup();
}

export function pickAlso(more: readonly string[]): void {
  pick([...names.peek(), ...more]);
}

/** Runs `work` after all the work before it, with a rig that has the result of that. So no quick edit is lost. */
export function withRig<T>(work: (rig: Rig) => T | Promise<T>): Promise<T | undefined> {
  const from = source.peek();
  const turn = inTurn(async () => {
    await from?.settle?.();
    const rig = from?.now();
    return rig && work(rig);
  });
  return turn.catch((failure) => void notifyOfFailure(failure));
}

function movesOf(rig: Rig, wanted: readonly string[], to: (handle: Handle) => Point): Moves {
  const moving = new Set(wanted);
  return new Map(rig.handles.filter((each) => moving.has(each.name)).map((each) => [each.name, to(each)]));
}

function shifted(rig: Rig, wanted: readonly string[], by: Point): Moves {
  return movesOf(rig, wanted, ({ at, along }) => plus(at, along ? times(along, Math.round(dot(by, along))) : by));
}

/** Moves the picked handles in one edit. Says whether it was applied. */
export async function placePicked(to: (handle: Handle) => Point, group?: string): Promise<boolean> {
  const wanted = names.peek();
  return (await withRig(async (rig) => merge(await rig.move(movesOf(rig, wanted, to)), { group }))) === true;
}

// A handle on a slanted track goes the whole distance along it, for whichever arrow points most nearly that way.
function nudged({ at, along }: Handle, by: Point): Point {
  if (!along) return plus(at, by);
  const axis = Math.abs(along[0]) >= Math.abs(along[1]) ? 0 : 1;
  return plus(at, times(along, by[axis] * Math.sign(along[axis])));
}

/** Nudges are one undo step for as long as the same handles stay picked. Those of a held key are sent together. */
export function nudge(by: Point): void {
  if (unsent?.group === nudgeGroup) {
    unsent.by = plus(unsent.by, by);
    return;
  }
  const mine = (unsent = { by, group: nudgeGroup });
  const close = (): unknown => unsent === mine && (unsent = undefined);
  void placePicked((handle) => {
    close();
    return nudged(handle, mine.by);
  }, mine.group).then(close);
}

/** For a press on these handles: a click picks them, and a drag moves them with all that are picked. */
export function pressHandles(press: PointerEvent, pressed: readonly string[]): void {
  if (press.button !== 0) return;
  press.stopPropagation();
  const adding = isAdding(press);
  const before = names.peek();
  const had = pressed.every((name) => before.includes(name));
  if (!had) (adding ? pickAlso : pick)(pressed);
  dragPicked(press, () => had && pick(adding ? before.filter((name) => !pressed.includes(name)) : pressed));
}

function dragPicked(press: PointerEvent, click: () => void): void {
  const from = source.peek();
  const shown = from?.now();
  if (!shown) return;
  const moving = names.peek();
  const gesture = new Gesture();
  const start = withRig((rig) => rig);
  const patchFor = async (by: Point): Promise<Patch | undefined> => {
    const rig = await start;
    return rig?.move(shifted(rig, moving, by));
  };
  const send = newestOnly(async (by: Point) => {
    const patch = await patchFor(by);
    if (patch) gesture.update(patch);
  });
  let [pointer, travel, by]: [Point, Point, Point] = [
    [0, 0],
    [0, 0],
    [0, 0],
  ];

  async function finish(): Promise<void> {
    const mine = held.peek();
    await withRig(async () => gesture.commit(await patchFor(by)));
    gesture.cancel();
    await from?.settle?.();
    if (held.peek() === mine) held.value = undefined;
  }

  startDrag(press, {
    move(event, dx, dy) {
      const { scale } = framing();
      travel = plus(travel, times(minus([dx, dy], pointer), (event.shiftKey ? FINE_DRAG : 1) / scale));
      pointer = [dx, dy];
      const free = event.altKey || event.shiftKey;
      by = (free ? undefined : shown.snap?.(moving, whole(travel), SNAP_REACH / scale)) ?? whole(travel);
      held.value = shifted(shown, moving, by);
      send(by);
    },
    end() {
      nudgeGroup = newGroup();
      void finish();
    },
    cancel() {
      gesture.cancel();
      held.value = undefined;
    },
    click,
  });
}
