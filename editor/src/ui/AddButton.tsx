import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "./Button";
import { defineCommands } from "./commands";
import { openMenu, type MenuEntry } from "./Menu";

const { add } = defineCommands(
  "General",
  { add: { title: "Add", keys: ["A"], run: () => document.querySelector<HTMLElement>(".add-button")?.click() } },
  { workspaces: ["stage", "routing", "outputs", "control"] },
);

/** The menu of what can be added to a workspace's list. Each of those workspaces has one, which A opens. */
export function AddButton({ tip, entries }: { tip: string; entries: () => readonly MenuEntry[] }): JSX.Element {
  return (
    <Button
      class="add-button"
      icon={Plus}
      showLabel
      command={add}
      tip={tip}
      onClick={(event) => openMenu(event, entries())}
    />
  );
}
