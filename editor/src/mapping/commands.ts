// The keys of the board, in Outputs and in Routing.
import { defineCommands, type Command } from "../ui/commands";
import { fit, framing, reveal, zoom } from "./framing";
import { cornersOf, times, type Point } from "./geometry";
import { allHandles, nudge, pick, pickedHandles } from "./handles";

/** The name of the panel that has the board. */
export const MAP_PANEL = "Map";

const ZOOM_STEP = Math.SQRT2;

const anyPicked = (): boolean => pickedHandles().length > 0;

function nudging(way: string, by: Point): Command {
  return {
    title: `Nudge ${way.toLowerCase()} by a pixel, 10, or a tenth`,
    keys: ["", "Shift+", "Alt+"].map((held) => `${held}Arrow${way}`),
    repeats: true,
    enabled: anyPicked,
    run: (event) => nudge(times(by, event?.shiftKey ? 10 : event?.altKey ? 0.1 : 1)),
  };
}

function pickNeighbour(step: number): void {
  const all = allHandles();
  const now = pickedHandles()[0]?.name;
  const next = all.at((all.findIndex((each) => each.name === now) + step) % all.length);
  if (!next) return;
  pick([next.name]);
  reveal(next.at);
}

function boardHasKeys(): boolean {
  return anyPicked() && !!document.activeElement?.matches("body, .board, .board *");
}

const zoomBy = (factor: number): void => zoom(factor, pickedHandles()[0]?.at);

export const board = defineCommands(
  "Outputs and Routing: handles",
  {
    left: nudging("Left", [-1, 0]),
    right: nudging("Right", [1, 0]),
    up: nudging("Up", [0, -1]),
    down: nudging("Down", [0, 1]),
    next: { title: "Next handle", keys: ["Tab"], repeats: true, enabled: boardHasKeys, run: () => pickNeighbour(1) },
    previous: {
      title: "Previous handle",
      keys: ["Shift+Tab"],
      repeats: true,
      enabled: boardHasKeys,
      run: () => pickNeighbour(-1),
    },
    all: { title: "Select every handle", keys: ["Ctrl+A"], run: () => pick(allHandles().map((each) => each.name)) },
    none: { title: "Select no handle", keys: ["Escape"], enabled: anyPicked, run: () => pick([]) },
    zoomIn: { title: "Zoom in", keys: ["+", "="], repeats: true, run: () => zoomBy(ZOOM_STEP) },
    zoomOut: { title: "Zoom out", keys: ["-"], repeats: true, run: () => zoomBy(1 / ZOOM_STEP) },
    actual: { title: "Actual pixels", keys: ["0"], run: () => zoomBy(1 / (framing().scale * devicePixelRatio)) },
    fit: {
      title: "Zoom to fit",
      keys: ["F"],
      run: () => fit(allHandles().flatMap(({ at, box }) => (box ? cornersOf(box) : [at]))),
    },
    pan: { title: "Pan", keys: ["Middle drag", "Right drag"] },
    fine: { title: "Drag a tenth as far", keys: ["Shift+Drag"] },
    free: { title: "Drag without snapping", keys: ["Alt+Drag"] },
  },
  { panel: MAP_PANEL, workspaces: ["outputs", "routing"] },
);
