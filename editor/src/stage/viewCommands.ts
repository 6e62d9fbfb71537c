// The keys of the 3D view, in every workspace that has one.
import { defineCommands, type Command } from "../ui/commands";
import { lookFrom, navigate, noteMovement } from "./eye";
import type { Pixel } from "./questions";
import { stageSelection, topmost } from "./tree";

export const VIEW_PANEL = "3D view";

const STEP = { degrees: 5, pixels: 40, zoom: 1.25 };
const ARROWS: Record<string, Pixel> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** The four arrows, each after these modifiers. */
export function arrowKeys(held: string): string[] {
  return Object.keys(ARROWS).map((key) => held + key);
}

/** Right and up. */
export function arrowWay(event: KeyboardEvent | undefined): Pixel {
  return ARROWS[event?.key ?? ""] ?? [0, 0];
}

function stepByArrow(event?: KeyboardEvent): void {
  const [right, up] = arrowWay(event);
  noteMovement();
  if (event?.shiftKey) navigate({ pan: [-right * STEP.pixels, up * STEP.pixels] });
  else navigate({ orbit: [right * STEP.degrees, up * STEP.degrees] });
}

const byArrows: Partial<Command> = { repeats: true, run: stepByArrow };

export const view = defineCommands(
  VIEW_PANEL,
  {
    drag: { title: "Orbit", keys: ["Drag", "Alt+Wheel"] },
    pan: { title: "Pan", keys: ["Shift+Drag", "Right drag", "Shift+Wheel"] },
    orbitByKeys: { title: "Orbit a step", keys: arrowKeys("Ctrl+"), ...byArrows },
    panByKeys: { title: "Pan a step", keys: arrowKeys("Ctrl+Shift+"), ...byArrows },
    nearer: { title: "Zoom in", keys: ["+", "=", "Wheel"], repeats: true, run: () => navigate({ zoom: STEP.zoom }) },
    farther: { title: "Zoom out", keys: ["-"], repeats: true, run: () => navigate({ zoom: 1 / STEP.zoom }) },
    frame: { title: "Frame the selection", keys: ["F"], run: () => navigate({ frame: topmost(stageSelection.value) }) },
    frameAll: { title: "Frame everything", keys: ["Shift+F"], run: () => navigate({ frame: [] }) },
    front: { title: "From the front", keys: ["1"], run: () => lookFrom(0, 0) },
    side: { title: "From the side", keys: ["2"], run: () => lookFrom(0, 90) },
    top: { title: "From the top", keys: ["3"], run: () => lookFrom(-90, 0) },
  },
  { workspaces: ["stage", "calibration"] },
);
