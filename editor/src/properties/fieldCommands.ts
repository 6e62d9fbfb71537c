// What can be done to the field that has the focus, from its menu or with a key.
import type { Entity } from "../show/entities";
import { copyText } from "../ui/clipboard";
import { defineCommands } from "../ui/commands";
import type { MenuItem } from "../ui/Menu";
import { notify } from "../ui/notices";
import { keyStateOf, stepToKey, toggleKey } from "./KeyButtons";
import { canBeKeyed } from "./model/keying";
import { liveField } from "./model/live";
import { addressOf, givenIn } from "./model/subjects";
import type { FieldWriter } from "./model/writer";

const listed = defineCommands("Fields", {
  key: { title: "Set or remove a key", keys: ["Alt+K"] },
  previous: { title: "Go to the previous key", keys: ["Alt+J"] },
  next: { title: "Go to the next key", keys: ["Alt+L"] },
  reset: { title: "Reset", keys: ["Alt+R"] },
  menu: { title: "Open the field's menu", keys: ["Alt+M"] },
  step: { title: "Step a number; Shift for more, Alt for less", keys: ["ArrowUp", "ArrowDown"] },
  line: { title: "Start a new line of text", keys: ["Shift+Enter"] },
});

export const MENU_KEY = listed.menu.keys?.[0];

function copy(text: string): void {
  const copied = copyText(text);
  notify(copied ? `Copied ${text}` : `This browser would not copy ${text}`, copied ? "info" : "warning");
}

export function fieldCommands(subjects: readonly Entity[], writer: FieldWriter, reset: () => unknown): MenuItem[] {
  const { slot } = writer;
  const addresses = (prefix: string): string =>
    subjects.map(({ id }) => `${prefix}${id}/${addressOf(slot)}`).join("\n");
  const isSet = subjects.some(({ set }) => givenIn(set, slot) !== undefined);
  const always = [
    { ...listed.reset, run: reset, enabled: () => isSet },
    { title: "Copy address", run: () => copy(addresses("")) },
  ];
  if (!canBeKeyed(slot)) return always;
  const state = keyStateOf(subjects, slot);
  const live = liveField(addressOf(slot));
  return [
    ...always,
    { title: "Copy OSC address", run: () => copy(addresses("/scrim/set/")) },
    { ...listed.key, title: state === "here" ? "Remove this key" : "Set a key", run: () => toggleKey(writer, state) },
    { ...listed.previous, run: stepToKey(subjects, slot, -1) },
    { ...listed.next, run: stepToKey(subjects, slot, 1) },
    { title: "Remove all keys", run: () => writer.removeKeys("all"), enabled: () => state !== "none" },
    {
      title: "Release the override",
      run: () => writer.release(),
      enabled: () => subjects.some(({ id }) => live.get(id)?.overridden),
    },
  ];
}
