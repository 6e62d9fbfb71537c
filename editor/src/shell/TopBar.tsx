import { useSignalEffect } from "@preact/signals";
import { Keyboard, LockOpen, Pause, Play, Redo2, Save, SkipBack, Square, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { ProblemsButton } from "../run/ProblemsButton";
import { locked } from "../show/edits";
import { showTitle, unsaved } from "../show/saving";
import { parseTime, timecode } from "../show/time";
import { titleOf } from "../show/titles";
import { playhead, seek, transportState } from "../show/transport";
import { Button } from "../ui/Button";
import { Tabs } from "../ui/Choices";
import { confirm } from "../ui/Dialog";
import { NumberInput } from "../ui/NumberInput";
import { workspace, WORKSPACES } from "../ui/workspace";
import { general, transport } from "./commands";

function Clock(): JSX.Element {
  return (
    <NumberInput
      label="Playhead"
      value={playhead.value}
      format={timecode}
      parse={parseTime}
      whole
      min={0}
      onCommit={seek}
      onDrag={seek}
    />
  );
}

function Transport(): JSX.Element {
  const state = transportState.value;
  return (
    <div class="transport line" role="group" aria-label="Transport">
      <Button icon={SkipBack} command={transport.start} />
      <Button icon={Square} command={transport.stop} />
      <Button
        icon={state === "playing" ? Pause : Play}
        label={state === "playing" ? "Pause" : "Play"}
        command={transport.play}
      />
      <Button kind="go" command={transport.go} />
      <Clock />
      <span class={`run-state ${state}`} role="status" aria-label="State">
        {titleOf(state)}
      </span>
    </div>
  );
}

async function leaveShowMode(): Promise<void> {
  if (await confirm("Leave Show mode?", "Editing will be unlocked. The show plays on.", "Unlock"))
    workspace.value = "edit";
}

export function TopBar(): JSX.Element {
  useSignalEffect(() => {
    document.title = `${unsaved.value ? "• " : ""}${showTitle.value} – Scrim`;
  });
  return (
    <header class="top-bar">
      <h1 class="clipped">{showTitle.value}</h1>
      <span
        class="unsaved"
        role="status"
        aria-label="Saving"
        title="Edits are safe in the journal, but not yet in the file"
      >
        {unsaved.value && "Unsaved"}
      </span>
      {!locked.value && (
        <Tabs
          label="Workspace"
          value={workspace.value}
          options={WORKSPACES.map((name) => [name, titleOf(name)] as const)}
          onChange={(name) => (workspace.value = name)}
        />
      )}
      <span class="grow" />
      {!locked.value && <Transport />}
      <div class="line">
        <ProblemsButton />
        {locked.value ? (
          <Button icon={LockOpen} showLabel label="Leave Show mode" onClick={leaveShowMode} />
        ) : (
          <>
            <Button icon={Undo2} command={general.undo} />
            <Button icon={Redo2} command={general.redo} />
            <Button icon={Save} command={general.save} />
          </>
        )}
        <Button icon={Keyboard} command={general.shortcuts} />
      </div>
    </header>
  );
}
