import { computed, signal } from "@preact/signals";
import { setField } from "../show/edits";
import { has, idsWith, valueOf } from "../show/entities";
import { select, selection } from "../show/selection";
import { defineCommands } from "../ui/commands";
import { startRenaming } from "../ui/NameInput";
import { matchesSearch } from "../ui/TextInput";
import { learning, learnNext } from "./messages";
import { DEVICE_KINDS, duplicateBehaviour, removeBehaviour, removeParts } from "./parts";
import { createBlank } from "./recipes";
import { plainText, sentenceOf } from "./sentence";

export const listing = signal<"Behaviours" | "Devices">("Behaviours");
export const search = signal("");

export function devicePartsOf(id: string): string[] {
  return DEVICE_KINDS.filter((kind) => has(id, kind));
}

/** The entities in the list that is showing. */
export const listed = computed(() => {
  if (listing.value === "Devices") return [...new Set(DEVICE_KINDS.flatMap((kind) => idsWith(kind)))];
  const matches = (id: string): boolean =>
    matchesSearch(search.value, id, valueOf<string>(id, "behaviour", "label"), plainText(sentenceOf(id)));
  return search.value ? idsWith("behaviour").filter(matches) : idsWith("behaviour");
});

/** The selected one, if it is of the kind that is listed. */
export const chosen = computed(() =>
  selection.value.find((id) => (listing.value === "Devices" ? devicePartsOf(id).length : has(id, "behaviour"))),
);

export const chosenBehaviour = computed(() => (listing.value === "Behaviours" ? chosen.value : undefined));

function step(way: 1 | -1): void {
  const ids = listed.value;
  const next = ids[Math.max(0, ids.indexOf(chosen.value ?? "") + way)];
  if (next !== undefined) select([next]);
}

function onBehaviour(run: (id: string) => unknown): { enabled: () => boolean; run: () => unknown } {
  return { enabled: () => chosenBehaviour.value !== undefined, run: () => run(chosenBehaviour.value ?? "") };
}

export const control = defineCommands(
  "Control",
  {
    add: {
      title: "New behaviour",
      keys: ["N"],
      run() {
        listing.value = "Behaviours";
        return createBlank();
      },
    },
    down: { title: "Select the next", keys: ["ArrowDown"], repeats: true, run: () => step(1) },
    up: { title: "Select the previous", keys: ["ArrowUp"], repeats: true, run: () => step(-1) },
    enable: {
      title: "Enable or disable",
      keys: ["E"],
      ...onBehaviour((id) => setField(id, "behaviour", "enabled", !valueOf(id, "behaviour", "enabled"))),
    },
    learn: {
      title: "Learn a trigger from the next message",
      keys: ["L"],
      ...onBehaviour((id) => learnNext(learning.value ? undefined : id)),
    },
    stopLearning: {
      title: "Stop learning",
      keys: ["Escape"],
      enabled: () => learning.value !== undefined,
      run: () => learnNext(undefined),
    },
    rename: {
      title: "Rename",
      keys: ["F2"],
      enabled: () => chosen.value !== undefined,
      run: () => startRenaming(chosen.value ?? ""),
    },
    duplicate: { title: "Duplicate", keys: ["Ctrl+D"], ...onBehaviour(duplicateBehaviour) },
    remove: {
      title: "Delete",
      keys: ["Delete", "Backspace"],
      enabled: () => chosen.value !== undefined,
      run() {
        const id = chosen.value ?? "";
        return listing.value === "Devices" ? removeParts(id, devicePartsOf(id)) : removeBehaviour(id);
      },
    },
  },
  { workspaces: ["control"] },
);
