import { signal, type Signal } from "@preact/signals";
import { onChanges } from "../show/entities";

/** An id that follows its entity through renames. These panels leave the selection alone, as it holds layers to send. */
export function followedId(): Signal<string | undefined> {
  const id = signal<string | undefined>(undefined);
  onChanges((changes) => {
    const renamed = changes.find(({ before, after }) => after && before && before.id === id.peek());
    if (renamed) id.value = renamed.after?.id;
  });
  return id;
}
