// What is selected, in every panel at once. It follows renames and deletions.
import type { ReadonlySignal } from "@preact/signals";
import { followedIds } from "./entities";

const selected = followedIds();

/** In the order of their choosing. */
export const selection: ReadonlySignal<readonly string[]> = selected;

export function select(ids: readonly string[]): void {
  const now = selected.peek();
  if (ids.length !== now.length || ids.some((id, at) => id !== now[at])) selected.value = [...new Set(ids)];
}

function toggleSelected(id: string): void {
  const now = selected.peek();
  select(now.includes(id) ? now.filter((each) => each !== id) : [...now, id]);
}

/** Whether a press adds to what is selected. */
export function isAdding({ shiftKey, ctrlKey, metaKey }: MouseEvent): boolean {
  return shiftKey || ctrlKey || metaKey;
}

/** As a click does: with Shift or Ctrl it adds or takes away. */
export function selectByClick(id: string, event: MouseEvent): void {
  if (isAdding(event)) toggleSelected(id);
  else select([id]);
}
