import { effect } from "@preact/signals";
import { Grid3x3, Tag } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Board, ZoomTools } from "../mapping/Board";
import { MAP_PANEL } from "../mapping/commands";
import { path, toPixels } from "../mapping/geometry";
import type { RigSource } from "../mapping/handles";
import { identifying, showsPattern, togglePattern } from "../mapping/patterns";
import { liveField, useLive } from "../properties/model/live";
import { valueOf } from "../show/entities";
import { keyedAddresses } from "../show/keys";
import { titleOf } from "../show/titles";
import { Button } from "../ui/Button";
import { Tabs } from "../ui/Choices";
import { defineCommands, type Command } from "../ui/commands";
import { openMenu } from "../ui/Menu";
import { Empty, Panel } from "../ui/Panel";
import { preference } from "../ui/preferences";
import { Preview } from "../ui/Preview";
import { blendMode } from "./modes/blend";
import { cornersMode } from "./modes/corners";
import { gridMode } from "./modes/grid";
import { sketch } from "./modes/masking";
import { masksMode, pressWhileSketching } from "./modes/masks";
import type { Mode } from "./modes/mode";
import { sourceMode } from "./modes/source";
import { outputChoices } from "./OutputList";
import { choose, chosenOutput, surfacesOf } from "./outputs";
import { cornersOfSurface, currentSurface, laidOut, settleLayout, sizeOf, type Surface } from "./surface";

const MODES = new Map(
  Object.entries({ corners: cornersMode, grid: gridMode, masks: masksMode, blend: blendMode, source: sourceMode }),
);
const modeName = preference("outputs.mode", "corners");

const commands = defineCommands(
  "Outputs",
  {
    ...Object.fromEntries(
      [...MODES.keys()].map((name, at): [string, Command] => [
        name,
        { title: `Edit the ${name}`, keys: [String(at + 1)], run: () => (modeName.value = name) },
      ]),
    ),
    pattern: {
      title: "Test pattern",
      keys: ["T"],
      enabled: () => chosenOutput() !== undefined,
      run: () => togglePattern(chosenOutput() ?? ""),
    },
    identify: {
      title: "Identify outputs",
      keys: ["N"],
      enabled: () => chosenOutput() !== undefined,
      run: () => (identifying.value = !identifying.value),
    },
  },
  { workspaces: ["outputs"] },
);

function OtherSurfaces({ surface: { id, output, shape } }: { surface: Surface }): JSX.Element {
  const others = surfacesOf(output).filter((each) => each !== id);
  return (
    <div class="handles">
      <svg viewBox={`0 0 ${shape.size.join(" ")}`} preserveAspectRatio="none">
        {others.reverse().map((each) => {
          const points = path(cornersOfSurface(each).map((corner) => toPixels(corner, shape.size)));
          return (
            <g key={each} onPointerDown={(press) => press.button === 0 && (press.stopPropagation(), choose(each))}>
              <title>{each}</title>
              <polygon class="faint" points={points} />
              <polygon class="grabbable other" points={points} />
            </g>
          );
        })}
      </svg>
    </div>
  );
}

function hintFor({ id, output }: Surface, mode: Mode): string {
  if (sketch.value) return "Click each point. Click the first again to close the mask, or press Esc.";
  if (laidOut.value?.failure) return laidOut.value.failure;
  if (liveField(`surface/${mode.field}`).get(id)?.overridden) {
    return `A live override holds this surface's ${mode.field}, so the picture does not follow the handles.`;
  }
  if (keyedAddresses(id).some((address) => address.startsWith(`surface/${mode.field}`))) {
    return `This surface's ${mode.field} field has keys, so moving a handle sets a key at the playhead.`;
  }
  const hidden = ["blackout", "freeze"].find((field) => valueOf(output, "output", field));
  return hidden ? `${titleOf(hidden)} is on, so the picture does not follow the handles.` : mode.hint;
}

function SurfaceBoard({ surface, mode }: { surface: Surface; mode: Mode }): JSX.Element {
  useEffect(() => effect(() => void settleLayout()), []);
  useLive(surface.exists ? [surface.id] : [], `${surface.exists}/${surface.id}`);
  const rig = useMemo<RigSource>(() => {
    const now: RigSource["now"] = () => {
      const current = currentSurface();
      return current?.id === surface.id ? mode.rig(current) : undefined;
    };
    return { now, settle: settleLayout };
  }, [surface.id, mode]);
  const view = mode === sourceMode ? surface.source : surface.output;
  return (
    <>
      <Board subject={view ?? ""} size={sizeOf(view)} rig={rig} onDraw={sketch.value && pressWhileSketching}>
        {view !== null && <Preview view={view} />}
        {mode !== sourceMode && !sketch.value && <OtherSurfaces surface={surface} />}
      </Board>
      <p class="map-hint">{hintFor(surface, mode)}</p>
      <div class="map-bar">
        <mode.Bar surface={surface} />
      </div>
    </>
  );
}

export function OutputMap(): JSX.Element {
  const surface = currentSurface();
  const tabs = [...MODES.keys()].map((name) => [name, titleOf(name)] as const);
  return (
    <Panel
      name={MAP_PANEL}
      main
      heading={
        <Tabs label="What to edit" value={modeName.value} options={tabs} onChange={(name) => (modeName.value = name)} />
      }
      tools={
        <>
          <Button
            icon={Grid3x3}
            showLabel
            command={commands.pattern}
            pressed={!!surface && showsPattern(surface.output)}
          />
          <Button icon={Tag} showLabel label="Identify" command={commands.identify} pressed={identifying.value} />
          <hr />
          <ZoomTools />
        </>
      }
    >
      {surface ? (
        <SurfaceBoard surface={surface} mode={MODES.get(modeName.value) ?? cornersMode} />
      ) : (
        <Empty title="There is no output">
          <p>An output sends a screen or a projector to a window, a display or a stream.</p>
          <Button label="Add an output" kind="primary" onClick={(event) => openMenu(event, outputChoices())} />
        </Empty>
      )}
    </Panel>
  );
}
