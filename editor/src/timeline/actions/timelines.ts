// Adding, renaming and deleting timelines.
import { merge, remove, rename } from "../../show/edits";
import { freeId, idsWith, peekEntity, SHOW } from "../../show/entities";
import { command, timeline, topZ } from "../../show/transport";
import { confirm } from "../../ui/Dialog";
import { arrangement } from "../model/arrangement";
import { ask } from "./details";

export function timelineIds(): string[] {
  return [SHOW, ...idsWith("timeline").filter((id) => id !== SHOW)];
}

export function addTimeline(): void {
  ask("New timeline", "Add", [{ label: "Name", text: freeId("timeline") }], async ([name], refused) => {
    const id = String(name ?? "");
    if (peekEntity(id)) return refused(`There is already something called "${id}".`);
    if (!(await merge({ [id]: { timeline: { z: topZ() + 1 } } }, { refused }))) return false;
    timeline.value = id;
    // A timeline starts stopped, and so dark, which would hide whatever is put on it.
    void command("seek", 0, id);
    return true;
  });
}

export function renameTimeline(): void {
  const id = timeline.peek();
  ask("Rename timeline", "Rename", [{ label: "Name", text: id }], ([to], refused) =>
    rename(id, String(to ?? ""), { refused }),
  );
}

export async function deleteTimeline(): Promise<void> {
  const id = timeline.peek();
  const { bars, marks } = arrangement.peek();
  const ids = [...new Set([id, ...bars.keys(), ...marks.map((mark) => mark.id)])];
  const text = `The layers, breaks and cues on it (${ids.length - 1}) go with it. Undo brings them back.`;
  if (ids.length === 1 || (await confirm(`Delete the timeline ${id}?`, text, "Delete"))) await remove(ids);
}
