// Changing the show. The copy in entities.ts changes when the server answers, and not before.
import { signal } from "@preact/signals";
import type { RequestOptions } from "../link/connection";
import { isList, type Json, type JsonObject } from "../link/json";
import { link, randomName } from "../link/links";
import { newestOnly } from "../link/pacing";
import { notify, notifyOfFailure } from "../ui/notices";
import { peekEntity } from "./entities";

/** A JSON Merge Patch of entities by id. Null removes or unsets. Build one with `Object.fromEntries` or computed keys. */
export type Patch = Readonly<Record<string, JsonObject | null>>;

export interface EditOptions extends RequestOptions {
  /** Hears of a refusal, in place of the usual notice. */
  refused?: (reason: string) => void;
  /** Its warnings are no news, as for something that is added blank to be filled in. */
  quiet?: boolean;
}

/** While it is set, nothing can be edited. */
export const locked = signal(false);

/** A named edit of docs/editing.md, `undo` or `redo`. Gives the reply; or undefined, once a refusal has been shown. */
export async function edit<T = JsonObject>(
  name: string,
  args: JsonObject = {},
  { refused, quiet, ...options }: EditOptions = {},
): Promise<T | undefined> {
  try {
    if (locked.peek()) throw new Error("editing is locked in Show mode");
    const reply = await link.request(name, args, options);
    if (!options.transient && !quiet) showWarnings(reply);
    return reply as T;
  } catch (failure) {
    if (refused && failure instanceof Error) refused(failure.message);
    else notifyOfFailure(failure);
    return undefined;
  }
}

export function showWarnings({ warnings }: JsonObject): void {
  for (const warning of isList(warnings) ? warnings : []) {
    if (typeof warning === "string") notify(warning, "warning");
  }
}

// So an edit neither revives an entity that somebody has just deleted, nor lands on a new one of the same name.
function expectation(patch: Patch): Record<string, number> {
  return Object.fromEntries(Object.keys(patch).map((id) => [id, peekEntity(id)?.key ?? 0]));
}

/** One undo step, unless its `group` is that of the one before. Says whether it was applied. */
export async function merge(patch: Patch, options: EditOptions = {}): Promise<boolean> {
  return (await edit("merge", patch, { expect: expectation(patch), ...options })) !== undefined;
}

/** The patch that gives several entities one value. Null resets the field, and `""` makes a reference null. */
export function fieldPatch(ids: readonly string[], component: string, field: string, value: Json): Patch {
  return Object.fromEntries(ids.map((id) => [id, { [component]: { [field]: value } }]));
}

export function setField(id: string, component: string, field: string, value: Json): Promise<boolean> {
  return merge(fieldPatch([id], component, field, value));
}

export async function remove(ids: readonly string[]): Promise<boolean> {
  return ids.length > 0 && (await edit("delete", { ids })) !== undefined;
}

/** References follow. Says whether it has that name now. */
export async function rename(id: string, to: string, options: EditOptions = {}): Promise<boolean> {
  return (
    to === id || (await edit("rename", { id, to }, { expect: expectation({ [id]: {} }), ...options })) !== undefined
  );
}

/** Copies entities together, and gives the id of each one's copy; or none, if that is refused. */
export async function duplicate(ids: readonly string[]): Promise<ReadonlyMap<string, string>> {
  const reply = await edit<{ ids: Record<string, string> }>("duplicate", { ids });
  return new Map(Object.entries(reply?.ids ?? {}));
}

/** For edits that are undone together. */
export function newGroup(): string {
  return randomName();
}

const RUN_PAUSE_MS = 1000;
let run = { what: "", group: "", lastMs: 0 };

/** The same group for as long as `what` is repeated without a pause, so that a run of nudges is one undo step. */
export function runGroup(what: string): string {
  const lastMs = performance.now();
  run = { what, lastMs, group: run.what === what && lastMs - run.lastMs < RUN_PAUSE_MS ? run.group : newGroup() };
  return run.group;
}

/** A drag: drawn on the outputs as it goes, and one undo step when it ends. */
export class Gesture {
  private last?: JsonObject;
  private ended = false;
  /** Of each entity as the drag first saw it, so that one which is deleted meanwhile is not made again. */
  private readonly keys = new Map<string, number>();
  private readonly send = newestOnly(async (args: JsonObject) => {
    if (!this.ended) await edit(this.name, args, { ...this.options(args), transient: true, refused: () => undefined });
  });

  /** `name` is that of the edit, and each update has the whole of its arguments. */
  constructor(private readonly name = "merge") {}

  update(args: JsonObject): void {
    this.last = args;
    this.send(args);
  }

  /** Makes these arguments, or those of the last update, lasting. Says whether they were applied. */
  async commit(args = this.last, options: EditOptions = {}): Promise<boolean> {
    const reply = args && !this.ended ? edit(this.name, args, { ...this.options(args), ...options }) : undefined;
    this.cancel();
    return (await reply) !== undefined;
  }

  cancel(): void {
    if (this.last && !this.ended) link.request("drop_transient").catch(() => undefined);
    this.ended = true;
  }

  private options(args: JsonObject): RequestOptions {
    if (this.name !== "merge") return {};
    for (const id of Object.keys(args)) {
      const found = peekEntity(id);
      // What this drag has itself made is not lasting yet, and its key may not have come.
      if (found?.set && !this.keys.has(id)) this.keys.set(id, found.key);
    }
    return { expect: Object.fromEntries(this.keys) };
  }
}
