// The keys of the Calibration workspace.
import { edit } from "../show/edits";
import { valueOf } from "../show/entities";
import { EYE, pick, type Pixel } from "../stage/questions";
import { arrowKeys, arrowWay } from "../stage/viewCommands";
import { defineCommands } from "../ui/commands";
import { notifyOfFailure } from "../ui/notices";
import { addPicked, nudge, removeCurrent } from "./points";
import { applied, choosePoint, current, outcome, points, projector } from "./session";

const enabled = (): boolean => current.value !== undefined;

function nudgeByArrow(event?: KeyboardEvent): void {
  const [right, up] = arrowWay(event);
  const pixels = event?.shiftKey ? 10 : event?.altKey ? 0.1 : 1;
  nudge(right * pixels, -up * pixels);
}

// Even with no point in hand, so that a stray arrow never moves the playhead.
const nudging = { enabled: () => !!projector.value, repeats: true, run: nudgeByArrow };

function step(way: number): void {
  const count = points.value.length;
  choosePoint(((current.value ?? 0) + way + count) % count);
}

function addAtMiddle(): void {
  const [width, height] = valueOf<Pixel>(EYE, "camera", "resolution");
  pick([width / 2, height / 2]).then((found) => addPicked(found, false), notifyOfFailure);
}

export const calibration = defineCommands(
  "Calibration",
  {
    click: { title: "Add a point at a vertex", keys: ["Click"] },
    clickAnywhere: { title: "Add a point anywhere on a surface", keys: ["Alt+Click"] },
    add: {
      title: "Add a point at the vertex in the middle of the view",
      keys: ["A"],
      enabled: () => !!projector.value,
      run: addAtMiddle,
    },
    nudge: { title: "Nudge by a pixel", keys: arrowKeys(""), ...nudging },
    nudgeFar: { title: "Nudge by ten", keys: arrowKeys("Shift+"), ...nudging },
    nudgeFinely: { title: "Nudge by a tenth", keys: arrowKeys("Alt+"), ...nudging },
    next: { title: "Next point", keys: ["Tab"], enabled, run: () => step(1) },
    previous: { title: "Previous point", keys: ["Shift+Tab"], enabled, run: () => step(-1) },
    leave: { title: "Let go of the point", keys: ["Escape"], enabled, run: () => choosePoint(undefined) },
    remove: { title: "Delete the point", keys: ["Delete", "Backspace"], enabled, run: removeCurrent },
    apply: {
      title: "Apply the solution",
      keys: ["Ctrl+Enter"],
      enabled: () => !!outcome.value.solution && !applied.value,
      run: () => edit("calibrate", { id: projector.value }),
    },
  },
  { workspaces: ["calibration"] },
);
