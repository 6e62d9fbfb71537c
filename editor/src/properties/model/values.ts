// Values of fields, and their parts.
import { isList, isObject, member, sameJson, type Json } from "../../link/json";
import { fieldsOf, plainValue, type Field } from "../../show/schema";

/** The way from a field's value to a part of it: an axis, an item, or a record's member. */
export type Path = readonly (number | string)[];

/** A value with nothing left off its end. What is missing altogether is the default. */
export function fullValue(field: Field, given: Json | undefined): Json {
  if (given === undefined) return field.default ?? null;
  if (field.type === "tuple" && isList(given)) {
    return fieldsOf(field).map(([, each], at) => given[at] ?? each.default ?? null);
  }
  if (field.type === "quad" && isList(given) && given.length === 8) {
    return [0, 2, 4, 6].map((at) => given.slice(at, at + 2));
  }
  return plainValue(field, given);
}

export function partOf(value: Json | undefined, path: Path): Json | undefined {
  return path.reduce(
    (whole, step) => (isList(whole) ? whole[Number(step)] : isObject(whole) ? member(whole, String(step)) : undefined),
    value,
  );
}

export function withPart(value: Json, step: number | string, part: Json): Json {
  if (isList(value)) return value.map((each, at) => (at === step ? part : each));
  return { ...(isObject(value) ? value : {}), [step]: part };
}

export function startsWith(path: Path, start: Path): boolean {
  return start.every((step, at) => step === path[at]);
}

/** The value that they all have; undefined if they are mixed. */
export function common<T extends Json>(values: readonly T[]): T | undefined {
  return values.every((each) => sameJson(each, values[0])) ? values[0] : undefined;
}

/** What to merge into `old` to get `wanted`: a merge only takes a member away if it is told to. */
export function replacing(old: Json | undefined, wanted: Json): Json {
  if (!isObject(old) || !isObject(wanted)) return wanted;
  const names = [...new Set([...Object.keys(old), ...Object.keys(wanted)])];
  return Object.fromEntries(names.map((name) => [name, replacing(member(old, name), member(wanted, name) ?? null)]));
}

export function asList(value: Json | undefined): readonly Json[] {
  return isList(value) ? value : [];
}

export function moved<T>(items: readonly T[], from: number, to: number): T[] {
  const rest = [...items];
  rest.splice(to, 0, ...rest.splice(from, 1));
  return rest;
}
