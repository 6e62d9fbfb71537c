import "./shell.css";
import { X } from "lucide-preact";
import type { FunctionComponent, JSX } from "preact";
import { CalibrationWorkspace } from "../calibration/CalibrationWorkspace";
import { ControlWorkspace } from "../control/ControlWorkspace";
import { link } from "../link/links";
import { OutputsWorkspace } from "../outputs/OutputsWorkspace";
import { RoutingWorkspace } from "../routing/RoutingWorkspace";
import { ShowWorkspace } from "../run/ShowWorkspace";
import { StageWorkspace } from "../stage/StageWorkspace";
import { Button } from "../ui/Button";
import { DialogLayer } from "../ui/Dialog";
import { MenuLayer } from "../ui/Menu";
import { dismiss, notices } from "../ui/notices";
import { Empty, Guard } from "../ui/Panel";
import { workspace, type WorkspaceName } from "../ui/workspace";
import { EditWorkspace } from "./EditWorkspace";
import { TopBar } from "./TopBar";

const workspaces: Record<WorkspaceName, FunctionComponent> = {
  edit: EditWorkspace,
  stage: StageWorkspace,
  routing: RoutingWorkspace,
  outputs: OutputsWorkspace,
  calibration: CalibrationWorkspace,
  control: ControlWorkspace,
  show: ShowWorkspace,
};

function ConnectionBanner(): JSX.Element | null {
  const state = link.state.value;
  if (state !== "lost" && state !== "slow") return null;
  return (
    <div class={`banner ${state}`} role="alert">
      {state === "slow"
        ? "The server is not answering. What you see may be out of date."
        : `No connection to the server. Trying again; every edit that it accepted is safe. ${link.refusal.value}`}
    </div>
  );
}

function Notices(): JSX.Element {
  return (
    <div class="notices" role="log" aria-label="Notices">
      {notices.value.map((notice) => (
        <div key={notice.text} class={`notice ${notice.level}`}>
          <span class="grow">{notice.text}</span>
          <Button icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}

export function App(): JSX.Element {
  const Workspace = workspaces[workspace.value];
  return (
    <div class="app">
      <TopBar />
      <ConnectionBanner />
      <main class="pane">
        <Guard key={workspace.value}>
          {link.joins.value ? <Workspace /> : <Empty title="Connecting to the show" />}
        </Guard>
      </main>
      <Notices />
      <DialogLayer />
      <MenuLayer />
    </div>
  );
}
