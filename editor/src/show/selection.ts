// What is selected, in every panel at once. It follows renames and deletions.
import { signal, type ReadonlySignal } from "@preact/signals";
import { onRenames } from "./entities";

const selected = signal<readonly string[]>([]);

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

/** As a click does: with Shift or Ctrl it adds or takes away. */
export function selectByClick(id: string, event: MouseEvent): void {
  if (event.shiftKey || event.ctrlKey || event.metaKey) toggleSelected(id);
  else select([id]);
}

onRenames((became) => select(selected.peek().flatMap((id) => (became.has(id) ? (became.get(id) ?? []) : id))));
