// The surface under the handles: its fields, and what the server works out from them in pixels.
import { signal } from "@preact/signals";
import { apiPost } from "../link/http";
import type { Json, JsonObject } from "../link/json";
import { link } from "../link/links";
import type { Point, Rect } from "../mapping/geometry";
import { ANY_JSON } from "../properties/editors/ValueEditor";
import { keyFrameOf, lanesOf } from "../properties/model/keying";
import { liveField } from "../properties/model/live";
import { changePatch, shownValue, type Moment } from "../properties/model/patches";
import type { Slot } from "../properties/model/subjects";
import type { Patch } from "../show/edits";
import { entity, valueOf, type Entity } from "../show/entities";
import { keyedAddresses } from "../show/keys";
import { fieldOf } from "../show/schema";
import { viewSize, type Size } from "../show/views";
import { reasonOf } from "../ui/words";
import { chosenOutput, chosenSurface, nextSurfaceId, sourceOf } from "./outputs";

export type Mask = { points: readonly Point[]; invert?: boolean; feather?: number };
export type Warp = readonly (readonly Point[])[];

/** What the layout follows from. */
export type Shape = { size: Size; corners: readonly Point[]; warp: Warp; smooth: boolean; edges: readonly number[] };

export interface Surface {
  id: string;
  output: string;
  /** Otherwise the output has none, and this is the one that its first edit makes. */
  exists: boolean;
  /** If it has keys: the entity, and the frame that an edit of a keyed field sets a key on. */
  keyed?: { subject: Entity; frame: number };
  source: string | null;
  shape: Shape;
  region: Rect;
  masks: readonly Mask[];
}

interface Zone {
  /** The piece of the outline that it lies along. */
  side: Point[];
  line: Point[];
  at: Point;
  inward: Point;
  width: number;
}

interface Layout {
  points: Point[][];
  lines: Point[][];
  /** Left, right, top and bottom. */
  zones: Zone[];
}

/** As src/server/editor/surface.c describes it. */
interface Reshaped {
  warp: Warp;
  edges: number[];
  layout: Layout;
  moved: number;
}

export function sizeOf(view: string | null): Size {
  return (view === null ? undefined : viewSize(view)) ?? (fieldOf("screen", "resolution")?.default as Size);
}

function slotOf(name: string): Slot {
  return { component: "surface", name, field: fieldOf("surface", name) ?? ANY_JSON };
}

function momentOf(name: string, frame: number): Moment {
  return { live: liveField(`surface/${name}`), frameOf: () => frame };
}

/** At the playhead, if it has keys. */
export function surfaceField<T>(id: string, name: string): T {
  const subject = entity(id);
  if (!subject || !lanesOf(subject, slotOf(name)).length) return valueOf<T>(id, "surface", name);
  return shownValue(subject, slotOf(name), momentOf(name, keyFrameOf(id))) as T;
}

/** A file may give them as eight numbers. */
export function cornersOfSurface(id: string): Point[] {
  const numbers = surfaceField<(number | number[])[]>(id, "corners").flat();
  return [0, 2, 4, 6].map((at) => [numbers[at] ?? 0, numbers[at + 1] ?? 0]);
}

export function currentSurface(): Surface | undefined {
  const output = chosenOutput();
  if (output === undefined) return undefined;
  const chosen = chosenSurface();
  const id = chosen ?? nextSurfaceId(output);
  const field = <T>(name: string): T => surfaceField<T>(id, name);
  const subject = entity(id);
  const [size, corners] = [sizeOf(output), cornersOfSurface(id)];
  return {
    id,
    output,
    exists: chosen !== undefined,
    keyed: subject && keyedAddresses(id).length ? { subject, frame: keyFrameOf(id) } : undefined,
    source: field<string | null>("screen") ?? sourceOf(output),
    shape: { size, corners, warp: field("warp"), smooth: field("smooth"), edges: field("edges") },
    region: field("region"),
    masks: field("masks"),
  };
}

/** Null resets a field. One that has keys gets a key at the playhead. */
export function surfacePatch({ id, output, exists, keyed }: Surface, fields: JsonObject): Patch {
  const own: Record<string, Json | undefined> = exists ? { ...fields } : { output, ...fields };
  const keys: Record<string, Json> = {};
  for (const [name, value] of Object.entries(fields)) {
    const slot = slotOf(name);
    if (!keyed || !lanesOf(keyed.subject, slot).length) continue;
    const wanted = (): Json => value ?? slot.field.default ?? null;
    const change = changePatch([keyed.subject], slot, [], wanted, momentOf(name, keyed.frame))[id];
    Object.assign(keys, change?.keys);
    if (!change?.surface) own[name] = undefined;
  }
  return { [id]: { surface: own, keys: keyed && keys } };
}

export function reshape(shape: Shape, changes: JsonObject = {}): Promise<Reshaped> {
  return apiPost("editor/surface", { ...shape, ...changes });
}

/** The newest that the server has worked out. It may be a moment behind the show. */
export const laidOut = signal<{ asked: string; of: string; layout?: Layout; failure?: string } | undefined>(undefined);
let pending: Promise<void> | undefined;

async function layOut({ id, shape }: Surface, asked: string): Promise<void> {
  try {
    laidOut.value = { asked, of: id, layout: (await reshape(shape)).layout };
  } catch (failure) {
    laidOut.value = { asked, of: id, failure: reasonOf(failure) };
  }
  pending = undefined;
}

/** Waits until `laidOut` is of the current surface as it is now. One request is under way at a time. */
export async function settleLayout(): Promise<void> {
  for (let surface; (surface = currentSurface());) {
    const asked = JSON.stringify([surface.id, surface.shape, link.joins.value]);
    if (laidOut.peek()?.asked === asked) return;
    await (pending ??= layOut(surface, asked));
  }
}

export function layoutOfSurface({ id }: Surface): Layout | undefined {
  return laidOut.value?.of === id ? laidOut.value.layout : undefined;
}
