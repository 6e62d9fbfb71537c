import {
  AppWindow,
  ArrowDown,
  ArrowUp,
  Copy,
  Eye,
  EyeOff,
  Grid3x3,
  Monitor,
  MonitorOff,
  RadioTower,
  SquareDashed,
  SquarePlus,
  Trash2,
  type LucideIcon,
} from "lucide-preact";
import type { JSX } from "preact";
import { sizeLabel } from "../mapping/geometry";
import { List, ListRow } from "../mapping/parts";
import { showsPattern } from "../mapping/patterns";
import { merge, remove, setField } from "../show/edits";
import { idsWith, valueOf } from "../show/entities";
import { AddButton } from "../ui/AddButton";
import { Button } from "../ui/Button";
import { defineCommands, type Command } from "../ui/commands";
import { type MenuEntry } from "../ui/Menu";
import { startRenaming } from "../ui/NameInput";
import { Panel } from "../ui/Panel";
import {
  addOutput,
  addSurface,
  choose,
  chosenOutput,
  chosenRow,
  chosenSurface,
  duplicateRow,
  restacking,
  sourceOf,
  surfacesOf,
} from "./outputs";
import { sizeOf } from "./surface";

const PANEL = "Outputs";
const ICONS: Record<string, LucideIcon> = {
  window: AppWindow,
  display: Monitor,
  stream: RadioTower,
  virtual: MonitorOff,
};

function onRow(title: string, keys: string[], run: (id: string) => unknown): Command {
  return { title, keys, enabled: () => chosenRow() !== undefined, run: () => run(chosenRow() ?? "") };
}

function restack(title: string, key: string, step: 1 | -1): Command {
  const patch = (): ReturnType<typeof restacking> => restacking(chosenRow(), step);
  return { title, keys: [key], enabled: () => !!patch(), run: () => merge(patch() ?? {}) };
}

const commands = defineCommands(
  "Outputs",
  {
    surface: onRow("Add a surface", ["S"], () => addSurface(chosenOutput() ?? "")),
    rename: { ...onRow("Rename", ["F2"], startRenaming), panel: undefined },
    duplicate: onRow("Duplicate", ["Ctrl+D"], duplicateRow),
    raise: restack("Bring the surface forward", "Alt+ArrowUp", 1),
    lower: restack("Send the surface back", "Alt+ArrowDown", -1),
    remove: onRow("Delete", ["Delete", "Backspace"], (id) => remove([id])),
  },
  { panel: PANEL, workspaces: ["outputs"] },
);

/** What a new output could show. */
export function outputChoices(): MenuEntry[] {
  const group = (heading: string, kind: string): MenuEntry[] =>
    idsWith(kind).length ? [heading, ...idsWith(kind).map((id) => ({ title: id, run: () => addOutput(id) }))] : [];
  return [
    ...group("For a screen", "screen"),
    ...group("For a projector", "projector"),
    "-",
    { title: "With no source, to pack screens into", run: () => addOutput() },
  ];
}

function Switch({ id, component, field }: { id: string; component: string; field: string }): JSX.Element {
  const on = valueOf<boolean>(id, component, field);
  const verb = component === "output" ? (on ? "Disable" : "Enable") : on ? "Hide" : "Show";
  return (
    <Button icon={on ? Eye : EyeOff} label={`${verb} ${id}`} onClick={() => setField(id, component, field, !on)} />
  );
}

function rowProps(id: string): Omit<Parameters<typeof ListRow>[0], "children"> {
  return { id, chosen: chosenRow() === id, choose: () => choose(id), menu: () => Object.values(commands) };
}

function OutputRows({ id }: { id: string }): JSX.Element {
  const Icon = ICONS[valueOf<string>(id, "output", "kind")] ?? Monitor;
  return (
    <>
      <ListRow {...rowProps(id)} class="tall">
        <Icon class="dim" aria-hidden />
        <span class="grow">
          <span class="clipped">{id}</span>
          <span class="clipped dim">
            {sizeLabel(sizeOf(id))} · <bdi>{sourceOf(id) ?? "no source"}</bdi>
          </span>
        </span>
        {showsPattern(id) && <Grid3x3 class="map-warned" role="img" aria-label="Shows the test pattern" />}
        <Switch id={id} component="output" field="enabled" />
      </ListRow>
      {surfacesOf(id).map((surface) => (
        <ListRow
          key={surface}
          {...rowProps(surface)}
          class={`surface-row ${chosenSurface() === surface ? "edited" : ""}`}
        >
          <SquareDashed class="dim" aria-hidden />
          <span class="grow clipped">{surface}</span>
          <Switch id={surface} component="surface" field="visible" />
        </ListRow>
      ))}
    </>
  );
}

export function OutputList(): JSX.Element {
  return (
    <Panel name={PANEL} tools={<AddButton tip="Add an output" entries={outputChoices} />}>
      <List label="Outputs and surfaces">
        {idsWith("output").map((id) => (
          <OutputRows key={id} id={id} />
        ))}
      </List>
      <div class="map-bar tight">
        <Button icon={SquarePlus} command={commands.surface} />
        <Button icon={Copy} command={commands.duplicate} />
        <Button icon={ArrowUp} command={commands.raise} />
        <Button icon={ArrowDown} command={commands.lower} />
        <Button icon={Trash2} command={commands.remove} class="map-last" />
      </div>
    </Panel>
  );
}
