// The keys of a field, which may be on the whole of it or on its axes.
import { isList, member, type JsonObject } from "../../link/json";
import { has, SHOW, valueOf, type Entity } from "../../show/entities";
import { keyOrigin, keysOf, layerOf, type Key } from "../../show/keys";
import { playhead, timeline, transportState } from "../../show/transport";
import { liveFrame } from "./live";
import { addressOf, type Slot } from "./subjects";
import { templateOf } from "./templates";
import type { Path } from "./values";

/** The keys under one address, which is the field's with `path` after it. */
export interface Lane {
  address: string;
  path: Path;
  keys: readonly Key[];
}

const AXES = ["x", "y", "z"];

export function canBeKeyed({ field }: Slot): boolean {
  return field.live && field.type !== "reference" && field.type !== "rate";
}

/** Those of the whole field come before those of its parts, which beat them. */
export function lanesOf(subject: Entity, slot: Slot): Lane[] {
  if (!subject.values.keys) return [];
  const whole = addressOf(slot);
  return Object.entries(subject.values.keys)
    .filter(([address, keys]) => `${address}/`.startsWith(`${whole}/`) && isList(keys) && keys.length)
    .map(([address]) => {
      const steps = address.slice(whole.length).split("/").slice(1);
      const path = steps.map((step) => (AXES.includes(step) ? AXES.indexOf(step) : Number(step)));
      return { address, path, keys: keysOf(subject.id, address) };
    })
    .sort((a, b) => a.path.length - b.path.length);
}

export function newLane(slot: Slot, path: Path): Lane {
  const steps = path.map((step) => (slot.field.length === 3 ? AXES[Number(step)] : step));
  return { address: [addressOf(slot), ...steps].join("/"), path, keys: [] };
}

/** A move sets only the axes that it has keys for, so a plain value there would do nothing. */
export function worksOnlyByKeys(subject: Entity, slot: Slot): boolean {
  return slot.component === "transform" && canBeKeyed(slot) && subject.kinds.has("animate");
}

/** The timeline that an entity's keys follow. */
export function timelineOf(id: string): string {
  const layer = layerOf(id);
  if (layer === undefined) return has(id, "timeline") ? id : SHOW;
  return valueOf<string | null>(layer, "layer", "timeline") ?? SHOW;
}

/** Where a key that is set now goes. The playhead is of one timeline only, and stands short of a break. */
export function keyFrameOf(id: string): number {
  const local = (): number => playhead.value - keyOrigin(id);
  return timelineOf(id) === timeline.value && transportState.value !== "parked" ? local() : (liveFrame(id) ?? local());
}

/** The part of an entity's patch that gives it these lanes. */
export function lanesPatch(subject: Entity, lanes: readonly Omit<Lane, "path">[]): JsonObject {
  const inherited = templateOf(subject)?.keys;
  const changes = new Map(
    lanes.map(({ address, keys }) => [address, keys.length || member(inherited, address) ? keys : null]),
  );
  const left = [...Object.keys(subject.set?.keys ?? {}), ...changes.keys()].some((each) => changes.get(each) !== null);
  return { keys: left ? Object.fromEntries(changes) : null };
}
