// A layer that is not on the timeline yet, as it travels there from the bin or the palette.
import type { Components } from "./entities";

export interface LayerRecipe {
  /** What its id is made from. */
  name: string;
  /** Without its start, track or timeline. */
  components: Components;
  /** How long it is expected to last, for drawing where it will land. */
  seconds?: number;
}

const TYPE = "application/x-scrim-layer";

// A page cannot read what is dragged until it is dropped, so it is kept here.
let carried: readonly LayerRecipe[] = [];

/** For `onDragStart`. */
export function carryRecipes(event: DragEvent, recipes: readonly LayerRecipe[]): void {
  carried = recipes;
  event.dataTransfer?.setData(TYPE, "");
  event.target?.addEventListener("dragend", () => (carried = []), { once: true });
}

/** For `onDragOver` and `onDrop`. */
export function carriedRecipes(event: DragEvent): readonly LayerRecipe[] {
  return event.dataTransfer?.types.includes(TYPE) ? carried : [];
}
