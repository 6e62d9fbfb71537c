// The editor's copy of the show. Whatever reads it in a component or a `computed` runs again when that part changes.
import { batch, signal, type Signal } from "@preact/signals";
import type { StateHead } from "../link/connection";
import { member, type Json, type JsonObject } from "../link/json";
import { link } from "../link/links";
import { naturalOrder } from "../ui/words";
import { closureOf, fieldOf, plainValue, schema, type Schema } from "./schema";

export type Components = Readonly<Record<string, JsonObject>>;

/** Never changed: an edit replaces it. */
export interface Entity {
  /** The same through a rename. */
  readonly key: number;
  readonly id: string;
  /** What users have set; null if the entity is only transient. */
  readonly set: Components | null;
  /** Likewise, with its template's and transient values. */
  readonly values: Components;
  /** Every component that it has, also by requirement, and their interfaces. */
  readonly kinds: ReadonlySet<string>;
}

/** One of the two is missing for an entity that is new or gone. */
export interface Change {
  before?: Entity;
  after?: Entity;
}

export const SHOW = "show";

/** Grows with every change of any entity. */
export const revision = signal(0);

const byKey = new Map<number, Entity>();
const byId = new Map<string, Entity>();
const watched = new Map<string, Signal<Entity | undefined>>();
const lists = new Map<string, { changes: Signal<number>; ids?: readonly string[] }>();
const closures = new Map<string, ReadonlySet<string>>();
const listeners = new Set<(changes: readonly Change[]) => void>();

export function entity(id: string): Entity | undefined {
  let found = watched.get(id);
  if (!found) watched.set(id, (found = signal(byId.get(id))));
  return found.value;
}

/** Follows nothing. It is for loops over many entities, which follow `revision` or `onChanges` instead. */
export function peekEntity(id: string): Entity | undefined {
  return byId.get(id);
}

export function allEntities(): IterableIterator<Entity> {
  return byId.values();
}

export function has(id: string, kind: string): boolean {
  return entity(id)?.kinds.has(kind) ?? false;
}

/** The lasting entities with a component or an interface, in the order that people would list them. */
export function idsWith(kind: string): readonly string[] {
  let list = lists.get(kind);
  if (!list) lists.set(kind, (list = { changes: signal(0) }));
  void list.changes.value;
  return (list.ids ??= [...byId.values()]
    .filter((each) => isListed(each, kind))
    .map((each) => each.id)
    .sort(naturalOrder));
}

/** A field's value or its default, before keys and overrides. */
export function valueOf<T = Json>(of: string | Entity | undefined, component: string, name: string): T {
  const given = member(member((typeof of === "string" ? entity(of) : of)?.values, component), name);
  const field = fieldOf(component, name);
  return (given === undefined ? (field?.default ?? null) : plainValue(field, given)) as T;
}

/** `wanted` if no entity has that id, and otherwise the like with a number. The result is added to `taken`. */
export function freeId(wanted: string, taken = new Set<string>()): string {
  const stem = wanted.replaceAll("/", "-") || "entity";
  let id = stem;
  for (let number = 2; byId.has(id) || taken.has(id); number++) id = `${stem}-${number}`;
  taken.add(id);
  return id;
}

/** Hears of each batch of changes, once it has been taken in. Returns the function that stops it. */
export function onChanges(listener: (changes: readonly Change[]) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Hears of the ids that have been renamed, with their new ones, or deleted. */
export function onRenames(listener: (became: ReadonlyMap<string, string | undefined>) => void): () => void {
  return onChanges((changes) => {
    const became = new Map<string, string | undefined>();
    for (const { before, after } of changes) {
      if (before && before.id !== after?.id) became.set(before.id, after?.id);
    }
    if (became.size) listener(became);
  });
}

/** A list of ids that follows renames and deletions. It lasts as long as the page. */
export function followedIds(): Signal<readonly string[]> {
  const ids = signal<readonly string[]>([]);
  onRenames((became) => {
    if (ids.peek().some((id) => became.has(id)))
      ids.value = ids.peek().flatMap((id) => (became.has(id) ? (became.get(id) ?? []) : id));
  });
  return ids;
}

function isListed(each: Entity | undefined, kind: string): boolean {
  return !!each?.set && each.kinds.has(kind);
}

function makeEntity(key: number, id: string, set: Components | null, values: Components): Entity {
  const names = Object.keys(values);
  if (id === SHOW) names.push("timeline");
  const signature = names.join("/");
  let kinds = closures.get(signature);
  if (!kinds) closures.set(signature, (kinds = closureOf(names)));
  return { key, id, set, values, kinds };
}

function readRows(rows: string): Map<number, Entity | undefined> {
  const read = new Map<number, Entity | undefined>();
  for (const row of rows.split("\n")) {
    if (!row) continue;
    const [key, id, set, values] = JSON.parse(`[${row.replaceAll("\t", ",")}]`) as [
      number,
      string,
      (Components | null)?,
      Components?,
    ];
    read.set(key, set === undefined ? undefined : makeEntity(key, id, set, values ?? set ?? {}));
  }
  return read;
}

function changesFrom(head: StateHead, read: Map<number, Entity | undefined>): Change[] {
  if (head.whole) {
    // Keys mean nothing across a restart of the server, so ids say what is the same entity.
    const fresh = new Map([...read.values()].map((each) => [each?.id, each]));
    const gone = [...byId.values()].filter((each) => !fresh.has(each.id));
    return [
      ...gone.map((before) => ({ before })),
      ...[...fresh].map(([id, after]) => ({ before: byId.get(id ?? ""), after })),
    ];
  }
  for (const { key, id, set, values } of head.schema ? byKey.values() : []) {
    if (!read.has(key)) read.set(key, makeEntity(key, id, set, values));
  }
  return [...read].map(([key, after]) => ({ before: byKey.get(key), after }));
}

function store(changes: readonly Change[]): void {
  for (const { before } of changes) {
    if (!before) continue;
    byKey.delete(before.key);
    byId.delete(before.id);
  }
  for (const { after } of changes) {
    if (!after) continue;
    byKey.set(after.key, after);
    byId.set(after.id, after);
  }
}

function announce(changes: readonly Change[]): void {
  if (!changes.length) return;
  for (const { before, after } of changes) {
    for (const each of [before, after]) {
      const watcher = each && watched.get(each.id);
      if (watcher) watcher.value = byId.get(each.id);
    }
    if (before?.id === after?.id && before?.kinds === after?.kinds && !before?.set === !after?.set) continue;
    for (const [kind, list] of lists) {
      if (!list.ids || !(isListed(before, kind) || isListed(after, kind))) continue;
      list.ids = undefined;
      list.changes.value++;
    }
  }
  revision.value++;
  for (const listener of listeners) listener(changes);
}

const unannounced = new Map<number, Change>();
let hushes = 0;

function announceHushed(): void {
  const changes = [...unannounced.values()];
  unannounced.clear();
  batch(() => announce(changes));
}

/**
 * Until the returned function is called, no panel is drawn again for changes of values, though `peekEntity` has them.
 * It is for a drag that draws itself, and has no time in a frame for the others.
 */
export function hush(): () => void {
  hushes++;
  return () => --hushes || announceHushed();
}

function isOnlyOfValues({ before, after }: Change): boolean {
  return !!before?.set && !!after?.set && before.id === after.id && before.kinds === after.kinds;
}

link.onState = (head, rows) => {
  if (head.schema) {
    schema.value = head.schema as Schema;
    closures.clear();
  }
  const changes = changesFrom(head, readRows(rows)).filter(({ before, after }) => before ?? after);
  if (!changes.length) return;
  const canWait = hushes > 0 && !head.whole && changes.every(isOnlyOfValues);
  if (!canWait) announceHushed();
  store(changes);
  if (!canWait) return announce(changes);
  for (const { before, after } of changes) {
    if (after) unannounced.set(after.key, { before: unannounced.get(after.key)?.before ?? before, after });
  }
};
