import { SquarePlus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Board } from "../mapping/Board";
import { MAP_PANEL } from "../mapping/commands";
import { overlap, whole, type Rect } from "../mapping/geometry";
import { pick, type Handle, type Rig } from "../mapping/handles";
import { RectFields } from "../mapping/parts";
import { boxesOf, movedRect, rectGrips, snapToRects, withPart } from "../mapping/rects";
import { Button } from "../ui/Button";
import { defineCommands } from "../ui/commands";
import {
  addRegion,
  canvasOf,
  changeRegions,
  drawRegion,
  isOutside,
  pickedRegions,
  regionName,
  regionsOf,
  regionsPatch,
  type Region,
} from "./feed";
import { chosenCanvas, kindOf } from "./canvases";
import { Pictures, RegionLabel } from "./Pictures";

function chosenFeed(): string | undefined {
  const id = chosenCanvas();
  return id !== undefined && kindOf(id) === "feed" ? id : undefined;
}

function deletePicked(feed = chosenFeed() ?? ""): void {
  void changeRegions(feed, pickedRegions(feed), () => undefined);
  pick([]);
}

const commands = defineCommands(
  "Routing: feed maps",
  {
    add: {
      title: "Add a region",
      keys: ["R"],
      panel: undefined,
      enabled: () => chosenFeed() !== undefined,
      run: () => addRegion(chosenFeed() ?? ""),
    },
    remove: {
      title: "Delete the regions",
      keys: ["Delete", "Backspace"],
      enabled: () => pickedRegions(chosenFeed() ?? "").length > 0,
      run: () => deletePicked(),
    },
  },
  { panel: MAP_PANEL, workspaces: ["routing"] },
);

function Overlaps({ rects }: { rects: readonly Rect[] }): JSX.Element {
  const shared = rects.flatMap((rect, at) => rects.slice(0, at).map((other) => overlap(rect, other)));
  return (
    <>
      {shared.map(
        (rect, at) =>
          rect && (
            <rect
              key={at}
              class="overlap"
              role="img"
              aria-label="Overlap"
              x={rect[0]}
              y={rect[1]}
              width={rect[2]}
              height={rect[3]}
            />
          ),
      )}
    </>
  );
}

function boxOf(feed: string, { rect, screen, name }: Region, index: number): Handle {
  const outside = isOutside(feed, rect);
  return {
    name: regionName(index),
    at: [rect[0], rect[1]],
    box: rect,
    class: outside ? "outside" : "",
    content: <RegionLabel name={name} screen={screen} rect={rect} outside={outside} />,
  };
}

function rigOf(feed: string): Rig {
  const regions = regionsOf(feed);
  const picked = pickedRegions(feed);
  const handles = regions.flatMap((region, index) => [
    boxOf(feed, region, index),
    ...(picked.length === 1 && picked[0] === index ? rectGrips(regionName(index), region.rect) : []),
  ]);
  const rects = regions.map(({ rect }) => rect);
  return {
    handles,
    move(to) {
      const pixels = new Map([...to].map(([name, at]) => [name, whole(at)]));
      return regionsPatch(
        feed,
        regions.map((region, index) => ({ ...region, rect: movedRect(regionName(index), region.rect, pixels) })),
      );
    },
    snap(names, by, reach) {
      const still = rects.filter((_, index) => !picked.includes(index));
      return snapToRects(boxesOf(handles, names), [[0, 0, ...canvasOf(feed)], ...still], by, reach);
    },
    draw: () => <Overlaps rects={rects} />,
  };
}

export function FeedMap({ id }: { id: string }): JSX.Element {
  const rig = useMemo(() => ({ now: () => rigOf(id) }), [id]);
  const regions = regionsOf(id);
  const picked = pickedRegions(id);
  const setPart = (part: number, value: number, group?: string): Promise<boolean> =>
    changeRegions(id, picked, (region) => ({ ...region, rect: withPart(region.rect, part, value) }), group);
  return (
    <>
      <Board subject={id} size={canvasOf(id)} rig={rig} onDraw={(press, locate) => drawRegion(id, press, locate)}>
        <Pictures canvas={canvasOf(id)} regions={regions} />
      </Board>
      <p class="map-hint">
        Drag on the canvas to draw a region. Arrows nudge by a pixel, and Alt drags without snapping.
      </p>
      <div class="map-bar">
        <RectFields rect={regions[picked[0] ?? -1]?.rect} onCommit={setPart} />
        <span class="line map-last">
          <Button icon={Trash2} command={commands.remove} />
          <Button icon={SquarePlus} showLabel label="Add region" command={commands.add} />
        </span>
      </div>
    </>
  );
}
