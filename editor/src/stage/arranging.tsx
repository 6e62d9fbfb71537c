// Edits of what is on the stage already.
import { useState } from "preact/hooks";
import { duplicate, edit } from "../show/edits";
import { select } from "../show/selection";
import { Button } from "../ui/Button";
import { Select } from "../ui/Choices";
import { openDialog } from "../ui/Dialog";
import { notify } from "../ui/notices";
import { parentOf, stageIds, topmost, withDescendants } from "./tree";

/** They stay where they stand. With "" they have no parent. */
export async function reparent(ids: readonly string[], to: string, group?: string): Promise<void> {
  const reply = await edit<{ animated: string[] }>("reparent", { ids: topmost(ids), to: to || null }, { group });
  if (reply?.animated.length) {
    notify(`The keys and moves of ${reply.animated.join(", ")} now count from the new parent.`, "warning");
  }
}

export async function chooseParent(ids: readonly string[]): Promise<void> {
  const carried = new Set(withDescendants(ids));
  const parents = stageIds.peek().filter((id) => !carried.has(id));
  const chosen = await openDialog<string>("Fix to a parent", ({ close }) => {
    const [parent, setParent] = useState(parentOf(ids[0] ?? ""));
    return (
      <>
        <p class="dim">The selection stays where it is, and from now on moves with its parent.</p>
        <Select label="Parent" value={parent} options={[["", "None"], ...parents]} onChange={setParent} />
        <footer>
          <Button label="Cancel" onClick={() => close()} />
          <Button label="Fix" kind="primary" onClick={() => close(parent)} />
        </footer>
      </>
    );
  });
  if (chosen !== undefined) await reparent(ids, chosen);
}

/** The copies are then the selection. */
export async function duplicateWithChildren(ids: readonly string[]): Promise<void> {
  const copies = await duplicate(withDescendants(ids));
  if (copies.size) select(ids.flatMap((id) => copies.get(id) ?? []));
}
