import { Download, Grid3x3, Image } from "lucide-preact";
import type { JSX } from "preact";
import { Board, ZoomTools } from "../mapping/Board";
import { MAP_PANEL } from "../mapping/commands";
import { placed } from "../mapping/geometry";
import { showsPattern, togglePattern } from "../mapping/patterns";
import { valueOf } from "../show/entities";
import { Button } from "../ui/Button";
import { defineCommands } from "../ui/commands";
import { Empty, Panel } from "../ui/Panel";
import { Preview } from "../ui/Preview";
import { exportFeedMap } from "./feed";
import { FeedMap } from "./FeedMap";
import { addScreen, chosenCanvas, diagramOf, isThrown, kindOf } from "./canvases";
import { Pictures, RegionLabel, showsPictures } from "./Pictures";

const HINTS: Record<string, string> = {
  screen: "A layer that is sent here is drawn on this screen alone.",
  direct: "Each of these screens shows the whole of a layer that is sent here.",
  tiled: "A layer that is sent here spans these screens, edge to edge.",
  perspective: "The camera throws this canvas onto the screens, as a projector would.",
  parallel: "This canvas is thrown onto the screens, straight along the camera's axis.",
};

const chosen = (): string => chosenCanvas() ?? "";

const commands = defineCommands(
  "Routing",
  {
    pattern: { title: "Test pattern", keys: ["T"], enabled: () => !!chosen(), run: () => togglePattern(chosen()) },
    pictures: { title: "Live pictures", keys: ["P"], run: () => (showsPictures.value = !showsPictures.value) },
    template: {
      title: "Export an SVG template for content makers",
      enabled: () => ["feed", "tiled"].includes(kindOf(chosen())),
      run: () => exportFeedMap(chosen()),
    },
  },
  { workspaces: ["routing"] },
);

function FixedMap({ id }: { id: string }): JSX.Element {
  const { canvas, regions } = diagramOf(id);
  const thrown = isThrown(kindOf(id));
  const camera = kindOf(id) === "perspective" ? valueOf<string | null>(id, "routing", "camera") : null;
  return (
    <>
      <Board subject={id} size={canvas}>
        {camera !== null && showsPictures.value && <Preview view={camera} fills />}
        {!thrown && <Pictures canvas={canvas} regions={regions} />}
        {(thrown ? regions.slice(0, 1) : regions).map(({ screen, rect }) => (
          <div key={screen} class="region" style={placed(rect, canvas)}>
            {thrown ? (
              <span class="region-label">Onto {regions.map((each) => each.screen).join(", ")}</span>
            ) : (
              <RegionLabel screen={screen} rect={rect} />
            )}
          </div>
        ))}
      </Board>
      <p class="map-hint">{HINTS[kindOf(id)]}</p>
    </>
  );
}

export function RoutingMap(): JSX.Element {
  const id = chosenCanvas();
  return (
    <Panel
      name={MAP_PANEL}
      main
      tools={
        <>
          <Button icon={Grid3x3} showLabel command={commands.pattern} pressed={showsPattern(chosen())} />
          <Button icon={Download} showLabel label="Export" command={commands.template} />
          <Button icon={Image} command={commands.pictures} pressed={showsPictures.value} />
          <hr />
          <ZoomTools />
        </>
      }
    >
      {id === undefined ? (
        <Empty title="There is no screen">
          <p>Layers are drawn on screens, and a routing lets one layer span several.</p>
          <Button label="Add a screen" kind="primary" onClick={addScreen} />
        </Empty>
      ) : kindOf(id) === "feed" ? (
        <FeedMap id={id} />
      ) : (
        <FixedMap id={id} />
      )}
    </Panel>
  );
}
