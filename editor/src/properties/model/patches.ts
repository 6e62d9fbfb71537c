// The patches that change a field: its own value where it has no keys, and a key where it has.
import { isList, member, type Json, type JsonObject } from "../../link/json";
import type { Patch } from "../../show/edits";
import type { Entity } from "../../show/entities";
import { withKey, withoutKey } from "../../show/keys";
import { closureOf } from "../../show/schema";
import { lanesOf, lanesPatch, newLane, worksOnlyByKeys, type Lane } from "./keying";
import type { LiveField } from "./live";
import { givenIn, ownValue, type Slot } from "./subjects";
import { templateOf } from "./templates";
import { fullValue, partOf, replacing, startsWith, withPart, type Path } from "./values";

export type Update = (old: Json) => Json;

/** What is known of the running show as an edit begins. */
export interface Moment {
  live: ReadonlyMap<string, LiveField>;
  frameOf: (id: string) => number;
}

function withValueAt(value: Json, [step, ...rest]: Path, part: Json): Json {
  return step === undefined ? part : withPart(value, step, withValueAt(partOf(value, [step]) ?? null, rest, part));
}

function keyedValue(slot: Slot, lane: Lane, frame: number): Json | undefined {
  const key = lane.keys.filter(([at]) => at === frame).at(-1);
  return key && (lane.path.length ? key[1] : fullValue(slot.field, key[1]));
}

/** As it is now. A key on this very frame is known before the server has reported it. */
export function shownValue(subject: Entity, slot: Slot, { live, frameOf }: Moment): Json {
  const now = live.get(subject.id);
  const value = now?.value ?? ownValue(subject, slot);
  const lanes = now?.overridden || !slot.field.live ? [] : lanesOf(subject, slot);
  const exact = lanes.map((lane) => keyedValue(slot, lane, frameOf(subject.id)));
  if (exact.includes(undefined)) return value;
  return lanes.reduce((whole, lane, at) => withValueAt(whole, lane.path, exact[at] ?? null), value);
}

function valuePatch(subject: Entity, slot: Slot, value: Json): JsonObject {
  const { component, name, field } = slot;
  if (component === "from" && value === "") return { from: null };
  const written = value === null && field.type === "reference" ? "" : replacing(givenIn(subject.values, slot), value);
  return { [component]: name ? { [name]: written } : written };
}

function keyed(lanes: readonly Lane[], frame: number, value: Json): Lane[] {
  return lanes.map((lane) => ({ ...lane, keys: withKey(lane.keys, frame, partOf(value, lane.path) ?? null) }));
}

function forEach(subjects: readonly Entity[], patch: (subject: Entity) => JsonObject): Patch {
  return Object.fromEntries(subjects.map((subject) => [subject.id, patch(subject)]));
}

/** `update` takes the whole value, and changes only what is at `path`. */
export function changePatch(subjects: readonly Entity[], slot: Slot, path: Path, update: Update, now: Moment): Patch {
  return forEach(subjects, (subject) => {
    const lanes = lanesOf(subject, slot);
    const around =
      lanes.filter((lane) => startsWith(path, lane.path)).at(-1) ??
      (worksOnlyByKeys(subject, slot) ? newLane(slot, path) : undefined);
    const within = lanes.filter((lane) => lane.path.length > path.length && startsWith(lane.path, path));
    const plain = around ? {} : valuePatch(subject, slot, update(ownValue(subject, slot)));
    if (!around && !within.length) return plain;
    const value = update(shownValue(subject, slot, now));
    const changed = keyed(around ? [around, ...within] : within, now.frameOf(subject.id), value);
    return { ...plain, ...lanesPatch(subject, changed) };
  });
}

export function addKeyPatch(subjects: readonly Entity[], slot: Slot, now: Moment): Patch {
  return forEach(subjects, (subject) => {
    const lanes = lanesOf(subject, slot);
    const all = lanes.length ? lanes : [newLane(slot, [])];
    return lanesPatch(subject, keyed(all, now.frameOf(subject.id), shownValue(subject, slot, now)));
  });
}

/** Removes the keys at the playhead, or all of them. What is left with none keeps the value that it shows. */
export function removeKeysPatch(subjects: readonly Entity[], slot: Slot, now: Moment, which: "here" | "all"): Patch {
  return forEach(subjects, (subject) => {
    const frame = now.frameOf(subject.id);
    const lanes = lanesOf(subject, slot).map((lane) => ({
      ...lane,
      keys: which === "all" ? [] : withoutKey(lane.keys, frame),
    }));
    const emptied = worksOnlyByKeys(subject, slot) ? [] : lanes.filter(({ keys }) => !keys.length);
    const shown = shownValue(subject, slot, now);
    const kept = emptied.reduce(
      (value, { path }) => withValueAt(value, path, partOf(shown, path) ?? null),
      ownValue(subject, slot),
    );
    return { ...(emptied.length && valuePatch(subject, slot, kept)), ...(lanes.length && lanesPatch(subject, lanes)) };
  });
}

/** Whether the entity would have the component even if it did not set it. */
export function comesAnyway(subject: Entity, component: string): boolean {
  const others = Object.keys(subject.values).filter((each) => each !== component);
  return closureOf(others).has(component) || member(templateOf(subject), component) !== undefined;
}

/** Gives the field back to the template or the default, and leaves no empty component that the file does not need. */
export function resetPatch(subjects: readonly Entity[], slot: Slot): Patch {
  const { component, name } = slot;
  return forEach(subjects, (subject) => {
    const set = member(subject.set, component);
    const isLast = !isList(set) && Object.keys(set ?? {}).every((each) => each === name);
    const whole = !name || (isLast && (component === "from" || comesAnyway(subject, component)));
    return { [component]: whole ? null : { [name]: null } };
  });
}
