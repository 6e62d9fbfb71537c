// Selecting by name, which also reaches what no other panel shows.
import { select, selection } from "../show/selection";
import { defineCommands } from "../ui/commands";
import { pick } from "../ui/Picker";
import { entityOptions } from "./editors/choices";

async function find(title: string, kept: readonly string[]): Promise<void> {
  const id = await pick(title, entityOptions());
  if (id !== undefined) select([...kept, id]);
}

export const finding = defineCommands(
  "Properties",
  {
    find: { title: "Select by name", keys: ["Ctrl+F"], run: () => find("Select", []) },
    findMore: {
      title: "Select one more by name",
      keys: ["Ctrl+Shift+F"],
      run: () => find("Also select", selection.value),
    },
  },
  { whileTyping: true },
);
