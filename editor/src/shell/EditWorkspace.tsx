import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { EffectGraph } from "../effects/EffectGraph";
import { MediaPanel } from "../media/MediaPanel";
import { Properties } from "../properties/Properties";
import { idsWith } from "../show/entities";
import { selection } from "../show/selection";
import { timeline } from "../show/transport";
import { Timeline } from "../timeline/Timeline";
import { Tabs } from "../ui/Choices";
import { Panel } from "../ui/Panel";
import { Preview } from "../ui/Preview";
import { Split } from "../ui/Split";
import { useView } from "../ui/ViewChoice";
import { FirstSteps, NoScreen } from "./FirstSteps";

const middle = signal<"Preview" | "Effect graph">("Preview");

function Middle(): JSX.Element {
  const [view, chooser] = useView("preview");
  const tabs = (
    <Tabs
      label="Middle panel"
      value={middle.value}
      options={["Preview", "Effect graph"]}
      onChange={(tab) => (middle.value = tab)}
    />
  );
  if (middle.value === "Effect graph") {
    return (
      <Panel name="Effect graph" heading={tabs} tools={chooser}>
        <EffectGraph />
        {view !== undefined && (
          <div class="inset-preview">
            <Preview view={view} />
          </div>
        )}
      </Panel>
    );
  }
  return (
    <Panel name="Preview" heading={tabs} tools={chooser} class="monitor">
      {view === undefined ? <NoScreen /> : idsWith("layer").length ? <Preview view={view} /> : <FirstSteps />}
    </Panel>
  );
}

/** With nothing selected, those of the timeline in view. */
function SelectedProperties(): JSX.Element {
  const line = timeline.value;
  const own = useMemo(() => [line], [line]);
  return <Properties ids={selection.value.length ? selection.value : own} />;
}

export function EditWorkspace(): JSX.Element {
  return (
    <Split name="properties" side="right" size={330}>
      <Split name="timeline" side="bottom" size={Math.round(innerHeight * 0.42)}>
        <Split name="media" side="left" size={290}>
          <MediaPanel />
          <Middle />
        </Split>
        <Timeline />
      </Split>
      <SelectedProperties />
    </Split>
  );
}
