// The entities whose fields are shown.
import { member, sameJson, type Json } from "../../link/json";
import { entity, peekEntity, revision, type Components, type Entity } from "../../show/entities";
import { tableOf, type Field } from "../../show/schema";
import { templateOf } from "./templates";
import { fullValue } from "./values";

/** A field of a component. A `name` of "" stands for the whole component. */
export interface Slot {
  component: string;
  name: string;
  field: Field;
}

/** Where a value comes from. One that is `overriding` is set, and the template has another. */
export type Origin = "default" | "inherited" | "set" | "overriding";

// Following each of thousands costs more than drawing again after every edit.
const MOST_FOLLOWED = 32;

const manyAt = new WeakMap<readonly string[], { revision: number; subjects: readonly Entity[] }>();

/** Those that exist now. It follows nothing. */
export function peekSubjects(ids: readonly string[]): Entity[] {
  return ids.flatMap((id) => peekEntity(id) ?? []);
}

export function subjectsOf(ids: readonly string[]): readonly Entity[] {
  if (ids.length <= MOST_FOLLOWED) return ids.flatMap((id) => entity(id) ?? []);
  let known = manyAt.get(ids);
  if (known?.revision !== revision.value) {
    manyAt.set(ids, (known = { revision: revision.value, subjects: peekSubjects(ids) }));
  }
  return known.subjects;
}

/** The same for the same entities, also through a rename. */
export function identityOf(subjects: readonly Entity[]): number {
  return subjects.reduce((hash, { key }) => (Math.imul(hash, 1_000_003) + key) | 0, subjects.length);
}

export function addressOf({ component, name }: Slot): string {
  return name ? `${component}/${name}` : component;
}

export function givenIn(components: Components | null | undefined, { component, name }: Slot): Json | undefined {
  const fields = member(components, component);
  return name ? member(fields, name) : fields;
}

function presetOf(subject: Entity, slot: Slot): Json | undefined {
  if (!slot.field.choices) return undefined;
  return Object.keys(subject.values)
    .map((other) => givenIn(tableOf(other)?.presets, slot))
    .find((preset) => preset !== undefined);
}

/** Before keys, moves and overrides. */
export function ownValue(subject: Entity, slot: Slot): Json {
  const given = givenIn(subject.values, slot);
  return fullValue(slot.field, given === undefined ? presetOf(subject, slot) : given);
}

export function originOf(subject: Entity, slot: Slot): Origin {
  const inherits = slot.component !== "from" && givenIn(templateOf(subject), slot) !== undefined;
  if (givenIn(subject.set, slot) !== undefined) return inherits ? "overriding" : "set";
  return inherits ? "inherited" : "default";
}

/** Whether a field's row would look the same for both. */
export function alikeIn(slot: Slot, before: readonly Entity[], now: readonly Entity[]): boolean {
  const matter = ({ id, set, values }: Entity): Json[] =>
    [id, givenIn(set, slot), givenIn(values, slot), values.keys, values.from].map((each) => [
      each === undefined,
      each ?? null,
    ]);
  const alike = (a: Entity, b?: Entity): boolean => a === b || (a.kinds === b?.kinds && sameJson(matter(a), matter(b)));
  return before.length === now.length && before.every((each, at) => alike(each, now[at]));
}
