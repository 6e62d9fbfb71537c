import { Axis3d, Magnet, MousePointer2, Move, RotateCw, Scaling } from "lucide-preact";
import type { JSX } from "preact";
import { grabBody } from "../physics/grabbing";
import { PhysicsButton, WithPhysics } from "../physics/PhysicsPanel";
import { Properties } from "../properties/Properties";
import { selection } from "../show/selection";
import { Button } from "../ui/Button";
import { NumberInput } from "../ui/NumberInput";
import { Split } from "../ui/Split";
import { stage } from "./commands";
import { localAxes, snapping, snapSteps, tool } from "./handles";
import { Outliner } from "./Outliner";
import { StageView } from "./StageView";

const TOOLS = [
  ["none", MousePointer2],
  ["move", Move],
  ["rotate", RotateCw],
  ["scale", Scaling],
] as const;

function HandleTools(): JSX.Element {
  const snap = tool.value === "none" ? undefined : snapSteps[tool.value];
  return (
    <>
      {TOOLS.map(([name, icon]) => (
        <Button key={name} icon={icon} command={stage[name]} pressed={tool.value === name} />
      ))}
      <hr />
      <Button icon={Axis3d} command={stage.local} pressed={localAxes.value} />
      <Button icon={Magnet} command={stage.snap} pressed={snapping.value} />
      <NumberInput
        label="Snap step"
        value={snap?.step.value}
        unit={snap?.unit ?? " "}
        disabled={!snap}
        step={tool.value === "rotate" ? 1 : 0.05}
        min={0.001}
        onCommit={(step) => step > 0 && snap && (snap.step.value = step)}
      />
    </>
  );
}

export function StageWorkspace(): JSX.Element {
  return (
    <Split name="the outliner" side="left" size={220}>
      <Outliner />
      <Split name="the stage's properties" side="right" size={320}>
        <WithPhysics>
          <StageView
            tools={
              <>
                <HandleTools />
                <hr />
                <PhysicsButton />
              </>
            }
            onPress={grabBody}
          />
        </WithPhysics>
        <Properties ids={selection.value} />
      </Split>
    </Split>
  );
}
