// The keys of the Stage workspace.
import { signal } from "@preact/signals";
import { select } from "../show/selection";
import { defineCommands } from "../ui/commands";
import { notifyOfFailure } from "../ui/notices";
import { addGroup } from "./adding";
import { chooseParent, duplicateWithChildren, removeWithBareOutputs } from "./arranging";
import { localAxes, snapping, tool } from "./handles";
import { stageIds, stageSelection } from "./tree";

/** The id whose name is being typed in the outliner. */
export const renaming = signal<string | undefined>(undefined);

const enabled = (): boolean => stageSelection.value.length > 0;

export const stage = defineCommands(
  "Stage",
  {
    none: { title: "Select only", keys: ["Q"], run: () => (tool.value = "none") },
    move: { title: "Move", keys: ["W"], run: () => (tool.value = "move") },
    rotate: { title: "Rotate", keys: ["E"], run: () => (tool.value = "rotate") },
    scale: { title: "Scale", keys: ["R"], run: () => (tool.value = "scale") },
    local: { title: "Local axes", keys: ["L"], run: () => (localAxes.value = !localAxes.value) },
    snap: { title: "Snapping", keys: ["N"], run: () => (snapping.value = !snapping.value) },
    unsnap: { title: "Snap the other way", keys: ["Ctrl+Drag"] },
    selectAll: { title: "Select all on the stage", keys: ["Ctrl+A"], run: () => select(stageIds.value) },
    rename: { title: "Rename", keys: ["F2"], enabled, run: () => (renaming.value = stageSelection.value.at(-1)) },
    duplicate: {
      title: "Duplicate",
      keys: ["Ctrl+D"],
      enabled,
      run: () => duplicateWithChildren(stageSelection.value),
    },
    group: { title: "Group", keys: ["Ctrl+G"], enabled, run: () => addGroup().catch(notifyOfFailure) },
    parent: {
      title: "Fix to a parent…",
      keys: ["P"],
      enabled,
      run: () => chooseParent(stageSelection.value),
    },
    remove: {
      title: "Delete",
      keys: ["Delete", "Backspace"],
      enabled,
      run: () => removeWithBareOutputs(stageSelection.value),
    },
  },
  { workspaces: ["stage"] },
);
