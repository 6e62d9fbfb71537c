// Changes to keys, which the pointer and commands share.
import { isList, type Json, type JsonObject } from "../../link/json";
import { oneAtATime } from "../../link/pacing";
import { lanesPatch } from "../../properties/model/keying";
import { edit, merge, runGroup, type EditOptions, type Patch } from "../../show/edits";
import { has, peekEntity, SHOW } from "../../show/entities";
import { keyOrigin, keysOf, withKey, type Ease, type Key } from "../../show/keys";
import { selection } from "../../show/selection";
import { playhead, seek, timeline } from "../../show/transport";
import { notify } from "../../ui/notices";
import { clamp } from "../../ui/numbers";
import { keyName, lanes, pickedByLane, pickKeys, plainKeyValue, type Lane } from "../model/lanes";
import { revealFrame, revealIn, valuePerPixel } from "../model/view";

/** Lanes with other keys, and the names that the picked keys have there. */
export interface Rekeyed {
  lanes: Lane[];
  names: string[];
}

export function patchOfLanes(changed: readonly Lane[]): Patch {
  const patch = new Map<string, JsonObject>();
  for (const id of new Set(changed.map((lane) => lane.id))) {
    const [subject, own] = [peekEntity(id), changed.filter((lane) => lane.id === id)];
    if (subject) patch.set(id, lanesPatch(subject, own));
  }
  return Object.fromEntries(patch);
}

/** Within the field's range, and with no more digits than a pixel of the lane can tell. */
function tidyValue(lane: Lane, value: number): number {
  const { type, min = -Infinity, max = Infinity } = lane.field ?? {};
  const places = type === "integer" ? 0 : clamp(Math.ceil(-Math.log10(valuePerPixel(lane) || 1)), 0, 6);
  return type === "color" ? clamp(Number(value.toFixed(places)), 0, 1) : clamp(Number(value.toFixed(places)), min, max);
}

/** `axis` is that of a vector to change, or undefined for all. */
export function raised(lane: Lane, value: Json, by: number, axis?: number): Json {
  if (!by || !lane.range) return value;
  const raise = (part: Json, at?: number): Json =>
    typeof part === "number" && (at ?? axis) === (axis ?? at) ? tidyValue(lane, part + by) : part;
  const plain = plainKeyValue(lane, value);
  return isList(plain) ? plain.map(raise) : raise(plain);
}

/** `change` gives undefined to delete a key. One that is moved onto another replaces it. */
export function rekey(change: (key: Key, lane: Lane) => Key | undefined, picked = pickedByLane.peek()): Rekeyed {
  const result: Rekeyed = { lanes: [], names: [] };
  for (const { lane, indices } of picked) {
    const changed = lane.keys.map((key, at) => (indices.has(at) ? change(key, lane) : key));
    const made = new Set(changed.filter((_, at) => indices.has(at)));
    const landed = new Set(changed.flatMap((key, at) => (key && key[0] !== lane.keys[at]?.[0] ? key[0] : [])));
    const keys = changed.filter((key): key is Key => !!key && (made.has(key) || !landed.has(key[0])));
    const after = { ...lane, keys: keys.sort((a, b) => a[0] - b[0]) };
    result.lanes.push(after);
    keys.forEach((key, at) => made.has(key) && result.names.push(keyName(after, at)));
  }
  return result;
}

export function withEase([frame, value]: Key, ease: Ease | undefined): Key {
  return ease === undefined || ease === "linear" ? [frame, value] : [frame, value, ease];
}

const inTurn = oneAtATime();

/** One after another, since each starts from what the one before has left. */
function changePicked(change: Parameters<typeof rekey>[0], options?: EditOptions): Promise<void> {
  return inTurn(async () => {
    const { lanes: changed, names } = rekey(change);
    if (changed.length && (await merge(patchOfLanes(changed), options))) pickKeys(names);
  });
}

export function deleteKeys(): Promise<void> {
  return changePicked(() => undefined);
}

export function easeKeys(ease: Ease): Promise<void> {
  return changePicked((key) => withEase(key, ease));
}

/** Lists of keys by their address in an entity, with their frames from its layer's start. */
export type CopiedKeys = Readonly<Record<string, readonly Key[]>>;

/** Of several entities with keys on one field, the last counts. */
export function copyKeys(): CopiedKeys {
  const picked = pickedByLane.peek();
  return Object.fromEntries(
    picked.map(({ lane, indices }) => [lane.address, lane.keys.filter((_, at) => indices.has(at))]),
  );
}

/** Into one thing from `at` on. Several each get them as far from their own start as they were, having no time in common. */
export async function pasteKeys(copied: CopiedKeys, at: number): Promise<void> {
  const ids = selection.peek();
  const first = Math.min(...Object.values(copied).flatMap((keys) => keys[0]?.[0] ?? []));
  const changes = ids.flatMap((id) => {
    const by = ids.length > 1 ? 0 : at - keyOrigin(id) - first;
    const fitting = Object.entries(copied).filter(([address]) => has(id, address.split("/")[0] ?? ""));
    const lists = fitting.map(([address, keys]) => {
      const moved = keys.map((key) => withEase([key[0] + by, key[1]], key[2]));
      const kept = keysOf(id, address).filter((old) => !moved.some((key) => key[0] === old[0]));
      return [address, [...kept, ...moved].sort((a, b) => a[0] - b[0])] as const;
    });
    return lists.length ? [[id, { keys: Object.fromEntries(lists) }] as const] : [];
  });
  if (changes.length) await merge(Object.fromEntries(changes));
  else notify(`Select something that has ${Object.keys(copied).join(" or ")}, to paste these keys into`);
}

/** By frames, and by pixels of each lane. */
export function nudgeKeys(frames: number, pixels: number): Promise<void> {
  const options = { group: runGroup(`keys ${pickedByLane.peek()[0]?.lane.id}`) };
  return changePicked((key, lane) => {
    const step = Math.max(valuePerPixel(lane), lane.field?.type === "integer" ? 1 : 0);
    return withEase([key[0] + frames, raised(lane, key[1], pixels * step)], key[2]);
  }, options);
}

// The server samples only the show's own timeline, from frame 0. Elsewhere the key before stands in.
async function sampled({ id, address, keys, origin }: Lane, frame: number): Promise<Json | undefined> {
  const before = keys.filter((key) => key[0] <= frame).at(-1) ?? keys[0];
  if (before && timeline.peek() !== SHOW) return before[1];
  const whole = `${id}/${address}`;
  const asked = { addresses: [whole], start: origin + frame };
  const reply = await edit<{ values: Record<string, Key[]> }>("sample", asked, { refused: () => undefined });
  return reply?.values[whole]?.[0]?.[1] ?? before?.[1];
}

/** With the given number, or else with the value that the field has there. */
export async function addKey(lane: Lane, timelineFrame: number, number?: number): Promise<void> {
  const frame = timelineFrame - lane.origin;
  const isScalar = lane.range && !isList(lane.keys[0]?.[1]);
  const value = isScalar && number !== undefined ? tidyValue(lane, number) : await sampled(lane, frame);
  if (value === undefined) return;
  const after = { ...lane, keys: withKey(lane.keys, frame, value) };
  const index = after.keys.findIndex((key) => key[0] === frame);
  if (await merge(patchOfLanes([after]))) pickKeys([keyName(after, index)]);
}

/** Goes to the nearest frame with keys on that side of the playhead, and picks them. */
export function stepToKey(way: 1 | -1): void {
  const all = lanes.peek().flatMap((lane) => lane.keys.map((key, at) => ({ lane, at, frame: lane.origin + key[0] })));
  const least = pickedByLane.peek().length ? 1 : 0;
  const onward = all.filter(({ frame }) => (frame - playhead.peek()) * way >= least);
  const [first] = onward.sort((a, b) => (a.frame - b.frame) * way);
  if (!first) return;
  pickKeys(onward.filter(({ frame }) => frame === first.frame).map(({ lane, at }) => keyName(lane, at)));
  seek(first.frame);
  revealFrame(first.frame);
  revealIn("lanes", first.lane.top, first.lane.height);
}
