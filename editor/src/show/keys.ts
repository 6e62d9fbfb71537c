// Reading keys, and making changed lists of them. An address here is `component/field`, or with an axis.
import { isList, member, type Json } from "../link/json";
import { entity, has, idsWith, valueOf } from "./entities";

export type Ease = string | readonly [number, number, number, number];
export type Key = readonly [frame: number, value: Json] | readonly [frame: number, value: Json, ease: Ease];

/** The entity itself if it is a layer, or the layer whose chain has it. */
export function layerOf(id: string): string | undefined {
  if (has(id, "layer")) return id;
  if (!has(id, "effect")) return undefined;
  return idsWith("chain").find((each) => valueOf<string[]>(each, "chain", "nodes").includes(id));
}

/** The frame of the timeline that the entity's keys count from. */
export function keyOrigin(id: string): number {
  const layer = layerOf(id);
  return layer === undefined ? 0 : valueOf<number>(layer, "layer", "start");
}

export function keyedAddresses(id: string): string[] {
  return Object.keys(entity(id)?.values.keys ?? {}).filter((address) => keysOf(id, address).length);
}

/** In order of their frames. */
export function keysOf(id: string, address: string): Key[] {
  const keys = member(entity(id)?.values.keys, address);
  return isList(keys) ? [...(keys as readonly Key[])].sort((a, b) => a[0] - b[0]) : [];
}

/** A key that is on that frame already keeps its ease. */
export function withKey(keys: readonly Key[], frame: number, value: Json): Key[] {
  const ease = keys.find((key) => key[0] === frame)?.[2];
  const made: Key = ease === undefined ? [frame, value] : [frame, value, ease];
  return [...withoutKey(keys, frame), made].sort((a, b) => a[0] - b[0]);
}

export function withoutKey(keys: readonly Key[], frame: number): Key[] {
  return keys.filter((key) => key[0] !== frame);
}
