// The regions of a feed map: which are picked, and the edits of their list.
import { apiFetch, saveReply } from "../link/http";
import type { Locate } from "../mapping/Board";
import { framing } from "../mapping/framing";
import { overlap, plus, rectAround, whole, type Point, type Rect } from "../mapping/geometry";
import { isPicked, pick, SNAP_REACH, withRig } from "../mapping/handles";
import { rectGrips, snapToRects } from "../mapping/rects";
import { fieldPatch, Gesture, merge, type Patch } from "../show/edits";
import { freeId, idsWith, valueOf } from "../show/entities";
import { viewSize, type Size } from "../show/views";
import { startDrag } from "../ui/drag";
import { notifyOfFailure } from "../ui/notices";
import { clamp } from "../ui/numbers";
import { newScreen } from "./canvases";

export type Region = { rect: Rect; screen?: string | null; name?: string };

export function regionsOf(feed: string): readonly Region[] {
  return valueOf<Region[]>(feed, "routing", "regions");
}

export function canvasOf(feed: string): Size {
  return valueOf<Size>(feed, "routing", "resolution");
}

export function regionName(index: number): string {
  return `Region ${index + 1}`;
}

/** Those that are picked, or have a picked grip, by their places in the list. */
export function pickedRegions(feed: string): number[] {
  return regionsOf(feed).flatMap(({ rect }, index) => {
    const name = regionName(index);
    return isPicked(name) || rectGrips(name, rect).some((grip) => isPicked(grip.name)) ? index : [];
  });
}

export function regionsPatch(feed: string, regions: readonly Region[]): Patch {
  return fieldPatch([feed], "routing", "regions", regions);
}

export function isOutside(feed: string, rect: Rect): boolean {
  return overlap(rect, [0, 0, ...canvasOf(feed)])?.join() !== rect.join();
}

/** Edits the list as it is after the nudges that are on their way. `change` gives undefined to delete a region. */
export async function changeRegions(
  feed: string,
  indices: readonly number[],
  change: (region: Region) => Region | undefined,
  group?: string,
): Promise<boolean> {
  const changed = (): Region[] =>
    regionsOf(feed).flatMap((region, index) => (indices.includes(index) ? (change(region) ?? []) : region));
  return (await withRig(() => merge(regionsPatch(feed, changed()), { group }))) === true;
}

export async function giveNewScreen(feed: string, index: number): Promise<void> {
  await withRig(async () => {
    const regions = regionsOf(feed);
    const region = regions[index];
    if (!region) return;
    const screen = freeId(region.name || "screen");
    const changed = regions.map((each) => (each === region ? { ...each, screen } : each));
    await merge({ [screen]: newScreen([region.rect[2], region.rect[3]]), ...regionsPatch(feed, changed) });
  });
}

function spareScreen(regions: readonly Region[]): string | undefined {
  return idsWith("screen").find((id) => !regions.some(({ screen }) => screen === id));
}

// The first place, in reading order, that is against the canvas's edge or other regions and covers none of them.
function vacancy(feed: string, size: Size): Rect {
  const rects = regionsOf(feed).map(({ rect }) => rect);
  const rising = (starts: number[]): number[] => [0, ...starts].sort((a, b) => a - b);
  const [xs, ys] = [rising(rects.map((each) => each[0] + each[2])), rising(rects.map((each) => each[1] + each[3]))];
  const places = ys.flatMap((y) => xs.map((x): Rect => [x, y, ...size]));
  const free = places.filter((place) => !rects.some((each) => overlap(each, place)));
  return free.find((place) => !isOutside(feed, place)) ?? [0, 0, ...size];
}

/** For the next screen that has none, at that screen's size. */
export async function addRegion(feed: string): Promise<void> {
  await withRig(async () => {
    const regions = regionsOf(feed);
    const screen = spareScreen(regions);
    const [width, height] = canvasOf(feed);
    const size = (screen === undefined ? undefined : viewSize(screen)) ?? [Math.ceil(width / 4), Math.ceil(height / 4)];
    if (await merge(regionsPatch(feed, [...regions, { screen, rect: vacancy(feed, size) }])))
      pick([regionName(regions.length)]);
  });
}

/** A drag on the bare canvas draws a region, for the next screen that has none. */
export function drawRegion(feed: string, press: PointerEvent, locate: Locate): void {
  const regions = regionsOf(feed);
  const canvas = canvasOf(feed);
  const targets: Rect[] = [[0, 0, ...canvas], ...regions.map(({ rect }) => rect)];
  const gesture = new Gesture();
  function cornerAt(event: PointerEvent): Point {
    const at = whole(locate(event));
    const [x, y] = plus(
      at,
      snapToRects([[...at, 0, 0]], targets, [0, 0], event.altKey ? 0 : SNAP_REACH / framing().scale),
    );
    return [clamp(x, 0, canvas[0]), clamp(y, 0, canvas[1])];
  }
  const from = cornerAt(press);
  let rect: Rect = [0, 0, 0, 0];
  const isEmpty = (): boolean => !rect[2] || !rect[3];
  startDrag(press, {
    move(event) {
      rect = rectAround([from, cornerAt(event)]);
      gesture.update(regionsPatch(feed, isEmpty() ? regions : [...regions, { screen: spareScreen(regions), rect }]));
    },
    end() {
      if (isEmpty()) gesture.cancel();
      else void gesture.commit().then((made) => made && pick([regionName(regions.length)]));
    },
    cancel: () => gesture.cancel(),
    click: () => pick([]),
  });
}

/** Downloads what `scrim feedmap` writes. */
export async function exportFeedMap(id: string): Promise<void> {
  try {
    await saveReply(await apiFetch("editor/feedmap", { id }), `${id}.svg`);
  } catch (failure) {
    notifyOfFailure(failure);
  }
}
