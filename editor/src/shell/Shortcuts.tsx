import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { commandGroups, keyLabel } from "../ui/commands";
import { openDialog } from "../ui/Dialog";
import { matchesSearch, SearchInput } from "../ui/TextInput";

const FIRST = ["Workspaces", "Transport", "General"];

function Shortcuts(): JSX.Element {
  const [search, setSearch] = useState("");
  const groups = [...commandGroups]
    .map(([heading, all]) => ({
      heading,
      commands: all.filter(({ keys, title }) => keys?.length && matchesSearch(search, heading, title, ...keys)),
    }))
    .filter(({ commands }) => commands.length)
    .sort((a, b) => FIRST.indexOf(b.heading) - FIRST.indexOf(a.heading));
  return (
    <>
      <SearchInput label="Search shortcuts" value={search} onInput={setSearch} autofocus />
      <div class="shortcuts">
        {groups.map(({ heading, commands }) => (
          <section key={heading} aria-label={heading}>
            <h3>{heading}</h3>
            {commands.map(({ title, keys }) => (
              <div key={title} class="line">
                <span class="grow">{title}</span>
                {keys?.slice(0, 2).map((key) => (
                  <kbd key={key}>{keyLabel(key)}</kbd>
                ))}
              </div>
            ))}
          </section>
        ))}
      </div>
    </>
  );
}

export function showShortcuts(): void {
  void openDialog("Shortcuts", Shortcuts);
}
