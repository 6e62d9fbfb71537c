// Edits of what is on the stage already.
import { entityOptions } from "../properties/editors/choices";
import { duplicate, edit, remove } from "../show/edits";
import { idsWith, peekEntity, valueOf } from "../show/entities";
import { select } from "../show/selection";
import { notify } from "../ui/notices";
import { pick } from "../ui/Picker";
import { stageIds, topmost, withDescendants } from "./tree";

/** They stay where they stand. With "" they have no parent. */
export async function reparent(ids: readonly string[], to: string, group?: string): Promise<void> {
  const reply = await edit<{ animated: string[] }>("reparent", { ids: topmost(ids), to: to || null }, { group });
  if (reply?.animated.length) {
    notify(`The keys, moves and bakes of ${reply.animated.join(", ")} now count from the new parent.`, "warning");
  }
}

export async function chooseParent(ids: readonly string[]): Promise<void> {
  const carried = new Set(withDescendants(ids));
  const parents = stageIds.peek().filter((id) => !carried.has(id));
  const chosen = await pick("Fix to a parent", [
    { value: "", title: "None", help: "Frees it, where it stands" },
    ...entityOptions(parents),
  ]);
  if (chosen !== undefined) await reparent(ids, chosen);
}

/** With those of their outputs that have nothing set but their source. Any other waits for a new source. */
export async function removeWithBareOutputs(ids: readonly string[]): Promise<void> {
  const mapped = new Set(idsWith("surface").map((id) => valueOf<string>(id, "surface", "output")));
  const outputs = idsWith("output").filter((id) => {
    const set = JSON.stringify(peekEntity(id)?.set);
    const shows = (kind: string): boolean =>
      ids.some((source) => set === JSON.stringify({ output: { [kind]: source } }));
    return !mapped.has(id) && (shows("screen") || shows("projector"));
  });
  if ((await remove([...ids, ...outputs])) && outputs.length) {
    notify(`Deleted the ${outputs.length > 1 ? "outputs" : "output"} ${outputs.join(", ")} too`);
  }
}

/** The copies are then the selection. */
export async function duplicateWithChildren(ids: readonly string[]): Promise<void> {
  const copies = await duplicate(withDescendants(ids));
  if (copies.size) select(ids.flatMap((id) => copies.get(id) ?? []));
}
