import { Copy, Grid3x3, LayoutGrid, Send, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { sizeLabel } from "../mapping/geometry";
import { List, ListRow } from "../mapping/parts";
import { showsPattern } from "../mapping/patterns";
import { duplicate } from "../show/edits";
import { idsWith } from "../show/entities";
import { titleOf } from "../show/titles";
import { AddButton } from "../ui/AddButton";
import { Button } from "../ui/Button";
import { defineCommands, type Command } from "../ui/commands";
import { type MenuEntry } from "../ui/Menu";
import { startRenaming } from "../ui/NameInput";
import { Panel } from "../ui/Panel";
import { counted } from "../ui/words";
import {
  addRouting,
  addScreen,
  chosenCanvas,
  deleteCanvas,
  diagramOf,
  kindOf,
  lastChosen,
  layersOn,
  selectedLayers,
  sendSelected,
} from "./canvases";
import { openTileWizard } from "./TileWizard";

const PANEL = "Library";

function onChosen(title: string, keys: string[], run: (id: string) => unknown): Command {
  return { title, keys, enabled: () => chosenCanvas() !== undefined, run: () => run(chosenCanvas() ?? "") };
}

const commands = defineCommands(
  "Routing",
  {
    send: {
      ...onChosen("Send the selected layers here", ["S"], sendSelected),
      enabled: () => chosenCanvas() !== undefined && selectedLayers().length > 0,
      panel: undefined,
    },
    rename: { ...onChosen("Rename", ["F2"], startRenaming), panel: undefined },
    duplicate: onChosen(
      "Duplicate",
      ["Ctrl+D"],
      async (id) => (lastChosen.value = (await duplicate([id])).get(id) ?? id),
    ),
    remove: onChosen("Delete", ["Delete", "Backspace"], deleteCanvas),
  },
  { panel: PANEL, workspaces: ["routing"] },
);

function additions(): MenuEntry[] {
  const routing = (kind: string, title: string): Command => ({ title, run: () => addRouting(kind) });
  return [
    { title: "Screen", run: addScreen },
    "Routing",
    routing("direct", "Direct: the same on several screens"),
    routing("tiled", "Tiled: across screens, edge to edge"),
    routing("feed", "Feed map: a region for each screen"),
    routing("perspective", "Perspective: thrown from a camera"),
    routing("parallel", "Parallel: thrown along a camera's axis"),
  ];
}

function Entry({ id }: { id: string }): JSX.Element {
  const { canvas, regions } = diagramOf(id);
  const kind = kindOf(id);
  const facts = [kind === "screen" ? "" : titleOf(kind), kind === "direct" ? "" : sizeLabel(canvas)];
  const count = layersOn(id).length;
  return (
    <ListRow
      id={id}
      class="tall"
      chosen={chosenCanvas() === id}
      choose={() => (lastChosen.value = id)}
      menu={() => Object.values(commands)}
    >
      <svg class="diagram" viewBox={`0 0 ${canvas.join(" ")}`} aria-hidden>
        {kind !== "direct" && <rect class="canvas" width={canvas[0]} height={canvas[1]} />}
        {regions.map(({ screen, rect: [x, y, width, height] }) => (
          <rect key={screen} {...{ x, y, width, height }} />
        ))}
      </svg>
      <span class="grow">
        <span class="clipped">{id}</span>
        <span class="clipped dim">{facts.filter(Boolean).join(" · ")}</span>
      </span>
      {showsPattern(id) && <Grid3x3 class="map-warned" role="img" aria-label="Shows the test pattern" />}
      {count > 0 && <span class="layer-count dim">{counted(count, "layer")}</span>}
    </ListRow>
  );
}

export function Library(): JSX.Element {
  const group = (heading: string, kind: string): JSX.Element => (
    <>
      <h3>{heading}</h3>
      {idsWith(kind).map((id) => (
        <Entry key={id} id={id} />
      ))}
    </>
  );
  return (
    <Panel
      name={PANEL}
      tools={
        <>
          <Button
            icon={LayoutGrid}
            showLabel
            label="Tiles"
            tip="Tile screens into one canvas"
            onClick={openTileWizard}
          />
          <AddButton tip="Add a screen or a routing" entries={additions} />
        </>
      }
    >
      <List label="Screens and routings">
        {group("Routings", "routing")}
        {!idsWith("routing").length && <p class="library-note dim">None. One lets a layer span several screens.</p>}
        {group("Screens", "screen")}
      </List>
      <div class="map-bar tight">
        <Button icon={Send} command={commands.send} />
        <Button icon={Copy} command={commands.duplicate} />
        <Button icon={Trash2} command={commands.remove} class="map-last" />
      </div>
    </Panel>
  );
}
