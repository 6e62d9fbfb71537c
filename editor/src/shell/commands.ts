// The commands that are the same in every workspace.
import { edit } from "../show/edits";
import { save } from "../show/saving";
import { select, selection } from "../show/selection";
import { timecodeRate } from "../show/time";
import { titleOf } from "../show/titles";
import { command, playhead, seek, status, transportState } from "../show/transport";
import { defineCommands, type Command } from "../ui/commands";
import { notify } from "../ui/notices";
import { workspace, WORKSPACES } from "../ui/workspace";
import { showShortcuts } from "./Shortcuts";

export const general = defineCommands("General", {
  undo: { title: "Undo", keys: ["Ctrl+Z"], repeats: true, run: () => edit("undo", {}, { refused: notify }) },
  redo: {
    title: "Redo",
    keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
    repeats: true,
    run: () => edit("redo", {}, { refused: notify }),
  },
  save: { title: "Save", keys: ["Ctrl+S"], whileTyping: true, whileLocked: true, run: save },
  deselect: {
    title: "Select nothing",
    keys: ["Escape"],
    enabled: () => selection.value.length > 0,
    run: () => select([]),
  },
  shortcuts: { title: "Shortcuts", keys: ["?", "Ctrl+K"], whileLocked: true, run: showShortcuts },
});

function step(event: KeyboardEvent | undefined, way: number): void {
  seek(playhead.value + way * (event?.shiftKey ? timecodeRate.value : 1));
}

// Show mode locks these, and has its own.
export const transport = defineCommands("Transport", {
  play: {
    title: "Play or pause; GO at a break",
    keys: ["Space"],
    run() {
      const state = transportState.value;
      if (state === "ended") seek(0);
      return command(state === "playing" ? "pause" : state === "parked" ? "go" : "play");
    },
  },
  go: { title: "GO", keys: ["G"], run: () => command("go") },
  start: { title: "To the start", keys: ["Home"], run: () => seek(0) },
  end: { title: "To the end", keys: ["End"], run: () => seek((status.value?.duration ?? 1) - 1) },
  stop: { title: "Stop", run: () => command("stop") },
  back: {
    title: "Back a frame, or a second",
    keys: ["ArrowLeft", "Shift+ArrowLeft"],
    repeats: true,
    run: (event) => step(event, -1),
  },
  on: {
    title: "On a frame, or a second",
    keys: ["ArrowRight", "Shift+ArrowRight"],
    repeats: true,
    run: (event) => step(event, 1),
  },
});

defineCommands(
  "Workspaces",
  Object.fromEntries(
    WORKSPACES.map((name, at): [string, Command] => [
      name,
      { title: titleOf(name), keys: [`Shift+${at + 1}`], run: () => (workspace.value = name) },
    ]),
  ),
);
