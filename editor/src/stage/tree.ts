// What is on the stage, and what is fixed to what.
import { computed, signal } from "@preact/signals";
import { idsWith, onChanges, peekEntity, valueOf } from "../show/entities";
import { selection } from "../show/selection";

export const stageIds = computed(() => idsWith("transform").filter((id) => !peekEntity(id)?.kinds.has("layer")));

const onStage = computed(() => new Set(stageIds.value));

/** The part of the selection that is on the stage. */
export const stageSelection = computed(() => selection.value.filter((id) => onStage.value.has(id)));

// It follows parents alone, so that dragging one of 10,000 props does not make the tree again.
const parentChanges = signal(0);
onChanges((changes) => {
  if (changes.some(({ before, after }) => before?.values.transform?.parent !== after?.values.transform?.parent)) {
    parentChanges.value++;
  }
});

/** "" for none. */
export function parentOf(id: string): string {
  void parentChanges.value;
  const parent = valueOf<string | null>(peekEntity(id), "transform", "parent");
  return parent !== null && onStage.value.has(parent) ? parent : "";
}

/** By parent, with "" for the stage itself. */
export const childrenOf = computed(() => {
  const children = new Map<string, string[]>();
  for (const id of stageIds.value) {
    const siblings = children.get(parentOf(id));
    if (siblings) siblings.push(id);
    else children.set(parentOf(id), [id]);
  }
  return children;
});

export function withDescendants(ids: readonly string[]): string[] {
  const all = new Set(ids);
  for (const id of all) for (const child of childrenOf.value.get(id) ?? []) all.add(child);
  return [...all];
}

/** From its parent up. */
export function ancestorsOf(id: string): string[] {
  const ancestors = [];
  for (let at = parentOf(id); at; at = parentOf(at)) ancestors.push(at);
  return ancestors;
}

/** Those that do not move with another of them. */
export function topmost(ids: readonly string[]): string[] {
  const all = new Set(ids);
  return ids.filter((id) => !ancestorsOf(id).some((each) => all.has(each)));
}
