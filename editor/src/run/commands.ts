// What an operator can do. None of it edits the show.
import { link } from "../link/links";
import { oneAtATime } from "../link/pacing";
import { command, status, transportState } from "../show/transport";
import { defineCommands } from "../ui/commands";
import { marks, nextAt, standbyAt } from "./marks";

/** A command that was sent into a stalled connection would act at some later moment, when nobody expects it. */
export function isLive(): boolean {
  return link.state.value === "open";
}

const inTurn = oneAtATime();

// Each step starts from the answer to the one before.
function stepStandby(way: 1 | -1): void {
  void inTurn(async () => {
    const from = nextAt.value;
    const callable = marks.value.filter((mark, at) => mark.number && (way > 0 ? at > from : at < from));
    const chosen = callable.at(way > 0 ? 0 : -1);
    if (chosen && isLive()) await command("standby", chosen.number);
  });
}

export const operate = defineCommands(
  "Show mode",
  {
    go: { title: "GO", keys: ["Space"], run: () => command("go") },
    pause: {
      title: "Pause, or play",
      keys: ["P"],
      run: () => command(transportState.value === "playing" || transportState.value === "parked" ? "pause" : "play"),
    },
    back: { title: "Back to the previous break", keys: ["B"], run: () => command("back") },
    later: { title: "Stand by the next cue", keys: ["ArrowDown"], repeats: true, run: () => stepStandby(1) },
    earlier: { title: "Stand by the previous cue", keys: ["ArrowUp"], repeats: true, run: () => stepStandby(-1) },
    clear: {
      title: "Clear the standby",
      keys: ["Backspace"],
      enabled: () => isLive() && standbyAt.value >= 0,
      run: () => command("standby"),
    },
    // A late panic is better than none.
    panic: { title: "Panic", keys: ["Escape"], enabled: () => link.connected, run: () => command("panic") },
    release: {
      title: "Release panic",
      keys: ["Shift+Escape"],
      enabled: () => isLive() && status.value?.panic === true,
      run: () => command("unpanic"),
    },
  },
  { workspaces: ["show"], whileLocked: true, enabled: isLive },
);
