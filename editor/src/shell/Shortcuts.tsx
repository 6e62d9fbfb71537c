import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { titleOf } from "../show/titles";
import { commandGroups, isOffered, keyLabel, type Command } from "../ui/commands";
import { openDialog } from "../ui/Dialog";
import { NoMatches } from "../ui/Panel";
import { matchesSearch, SearchInput } from "../ui/TextInput";
import { workspace } from "../ui/workspace";

const FIRST = ["Workspaces", "Transport", "General"];
const MOST_KEYS = 2;

/** All four arrows are one key. */
function labelsOf(keys: readonly string[]): string[] {
  const isOfFour = (key: string): boolean =>
    ["Left", "Right", "Up", "Down"].every((way) => keys.includes(key.replace(/Arrow\w+|$/, `Arrow${way}`)));
  const labels = keys.map((key) => (isOfFour(key) ? `${keyLabel(key.replace(/Arrow\w+/, ""))}Arrows` : keyLabel(key)));
  return [...new Set(labels)].slice(0, MOST_KEYS);
}

// Its data lets a test look for two commands on one key.
function Shortcut({ command: { title, keys = [], run, panel } }: { command: Command }): JSX.Element {
  return (
    <li class="line" data-keys={run && keys.join(" ")} data-panel={panel}>
      <span class="grow">{title}</span>
      {labelsOf(keys).map((label) => (
        <kbd key={label}>{label}</kbd>
      ))}
    </li>
  );
}

function Shortcuts(): JSX.Element {
  const [search, setSearch] = useState("");
  const isListed = (heading: string, command: Command): boolean =>
    !!command.keys?.length &&
    (search ? matchesSearch(search, heading, command.title, ...command.keys) : isOffered(command));
  const groups = [...commandGroups]
    .map(([heading, all]) => ({ heading, commands: all.filter((each) => isListed(heading, each)) }))
    .filter(({ commands }) => commands.length)
    .sort((a, b) => FIRST.indexOf(b.heading) - FIRST.indexOf(a.heading));
  return (
    <>
      <SearchInput label="Search the shortcuts of every workspace" value={search} onInput={setSearch} autofocus />
      <div class="shortcuts">
        {!groups.length && <NoMatches />}
        <div class="shortcut-groups">
          {groups.map(({ heading, commands }) => (
            <section key={heading} aria-label={heading}>
              <h3>{heading}</h3>
              <ul>
                {commands.map((command, at) => (
                  <Shortcut key={at} command={command} />
                ))}
              </ul>
            </section>
          ))}
        </div>
      </div>
    </>
  );
}

export function showShortcuts(): void {
  void openDialog(`Shortcuts in ${titleOf(workspace.value)}`, Shortcuts);
}
