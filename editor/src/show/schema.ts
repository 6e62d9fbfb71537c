// The field tables, as the server sends them.
import { signal } from "@preact/signals";
import { isList, member, type Json } from "../link/json";

export interface Field {
  type: string;
  default?: Json;
  help?: string;
  unit?: string;
  order?: number;
  live: boolean;
  optional?: boolean;
  min?: number;
  max?: number;
  /** Of a vector or a colour. */
  length?: number;
  choices?: string[];
  /** The component or the interface that a reference's entity must have. */
  target?: string;
  owned?: boolean;
  unique?: boolean;
  /** On a canvas, this vector of three has only two axes. */
  flat?: boolean;
  items?: Field;
  fields?: Record<string, Field>;
}

interface Table {
  help: string;
  fields: Record<string, Field>;
  implements: string[];
  requires: string[];
  show_only?: boolean;
  transient_only?: boolean;
  /** The defaults that it changes in components that it requires. */
  presets?: Record<string, Record<string, Json>>;
}

export interface Schema {
  components: Record<string, Table>;
  interfaces: Record<string, Omit<Table, "fields"> & { exclusive: boolean }>;
}

export const schema = signal<Schema>({ components: {}, interfaces: {} });

export function tableOf(component: string): Table | undefined {
  return member(schema.value.components, component);
}

export function fieldOf(component: string, field: string): Field | undefined {
  return member(tableOf(component)?.fields, field);
}

/** In the order of their table. */
export function fieldsOf(table: { fields?: Record<string, Field> } | undefined): [string, Field][] {
  return Object.entries(table?.fields ?? {}).sort(([, a], [, b]) => (a.order ?? 0) - (b.order ?? 0));
}

/** These components, with all that they require and the interfaces that they implement. */
export function closureOf(components: Iterable<string>): Set<string> {
  const { components: tables, interfaces } = schema.value;
  const all = new Set(components);
  for (const name of all) {
    const table = member(tables, name) ?? member(interfaces, name);
    for (const other of table ? [...table.requires, ...table.implements] : []) all.add(other);
  }
  return all;
}

/** The components that implement an interface, such as `source`, `filter`, `trigger` or `action`. */
export function kindsOf(name: string): string[] {
  const { components, interfaces } = schema.value;
  const reaches = (each: string): boolean =>
    each === name || (member(interfaces, each)?.implements.some(reaches) ?? false);
  return Object.entries(components)
    .filter(([, table]) => table.implements.some(reaches))
    .map(([component]) => component);
}

/** A value as it was typed, in the form of its field's default: `"#ff0000"` is `[1, 0, 0, 1]`, and `"ADD"` is `"add"`. */
export function plainValue(field: Field | undefined, typed: Json): Json {
  if (field?.type === "color" && typeof typed === "string") {
    return plainValue(
      field,
      typed
        .slice(1)
        .match(/../g)
        ?.map((part) => parseInt(part, 16) / 255) ?? [],
    );
  }
  if (field?.length && isList(typed) && typed.length < field.length) {
    const rest = field.type === "color" ? [0, 0, 0, 1] : isList(field.default) ? field.default : [];
    return [...typed, ...rest.slice(typed.length)];
  }
  if (typeof typed !== "string") return typed;
  if (field?.type === "path") return typed.replaceAll("\\", "/");
  if (field?.type === "reference") return typed || null;
  return field?.choices?.find((choice) => choice.toLowerCase() === typed.toLowerCase()) ?? typed;
}
