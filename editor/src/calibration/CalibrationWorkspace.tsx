import "./calibration.css";
import { Projector } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { idsWith, valueOf } from "../show/entities";
import { StageView } from "../stage/StageView";
import { Button } from "../ui/Button";
import { Checkbox } from "../ui/Choices";
import { openMenu } from "../ui/Menu";
import { Empty, Panel } from "../ui/Panel";
import { Split } from "../ui/Split";
import { workspace } from "../ui/workspace";
import { StageMarks } from "./marks";
import { addPicked } from "./points";
import { PointsPanel } from "./PointsPanel";
import { ProjectorPicture } from "./ProjectorPicture";
import { chooseProjector, guideLines, projector, runSession, wireframe } from "./session";
import { SolutionPanel } from "./SolutionPanel";

// Nothing is chosen for the user, since choosing changes what a real projector shows.
function Chooser(): JSX.Element {
  const projectors = idsWith("projector");
  return (
    <Panel name="Projector" class="projector-chooser" scrolls>
      {projectors.length ? (
        <Empty title="Choose a projector to calibrate">
          <p>Its output is dimmed and shows crosshairs until you are done, or leave this workspace.</p>
          <div class="projector-choices">
            {projectors.map((id) => (
              <Button key={id} icon={Projector} label={id} showLabel onClick={() => chooseProjector(id)} />
            ))}
          </div>
        </Empty>
      ) : (
        <Empty title="There is no projector">
          <p>Add one on the stage, and then line it up with the real set here.</p>
          <Button label="Go to the stage" kind="primary" onClick={() => (workspace.value = "stage")} />
        </Empty>
      )}
    </Panel>
  );
}

function Trouble({ id }: { id: string }): JSX.Element | null {
  const text = !valueOf(id, "projector", "enabled")
    ? "This projector is disabled, so it shows no crosshairs."
    : !idsWith("output").some((each) => valueOf(each, "output", "projector") === id)
      ? "No output shows this projector, so its crosshairs are only here."
      : "";
  return text ? <p class="calibration-trouble">{text}</p> : null;
}

function ProjectorPanel({ id }: { id: string }): JSX.Element {
  const others = idsWith("projector").map((each) => ({
    title: each,
    checked: each === id,
    run: () => each !== id && chooseProjector(each),
  }));
  const heading = (
    <Button
      class="projector-choice"
      icon={Projector}
      label={id}
      tip="Calibrate another projector"
      showLabel
      onClick={(event) => openMenu(event, others)}
    />
  );
  const tools = (
    <span class="calibration-tools">
      <Checkbox label="Wireframe" checked={wireframe.value} onChange={(on) => (wireframe.value = on)} />
      <Checkbox label="Guide lines" checked={guideLines.value} onChange={(on) => (guideLines.value = on)} />
      <Button label="Done" tip="Give the projector its picture back" onClick={() => chooseProjector("")} />
    </span>
  );
  return (
    <Panel name="Projector" heading={heading} tools={tools}>
      <Trouble id={id} />
      <ProjectorPicture />
    </Panel>
  );
}

export function CalibrationWorkspace(): JSX.Element {
  useEffect(runSession, []);
  const id = projector.value;
  return (
    <Split name="the projector" side="right" size={Math.round(innerWidth / 2)}>
      <StageView bare onClick={(found, event) => addPicked(found, event.altKey)}>
        <StageMarks />
      </StageView>
      {id ? (
        <Split name="the points" side="bottom" size={Math.max(290, Math.round(innerHeight / 3))}>
          <ProjectorPanel id={id} />
          <Split name="the solution" side="right" size={270}>
            <PointsPanel />
            <SolutionPanel />
          </Split>
        </Split>
      ) : (
        <Chooser />
      )}
    </Split>
  );
}
