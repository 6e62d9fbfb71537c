// The handles on the selection: which tool, which is lit, and dragging one.
import { signal } from "@preact/signals";
import type { JsonObject } from "../link/json";
import { newestOnly } from "../link/pacing";
import { isBaked } from "../physics/bakes";
import { Gesture } from "../show/edits";
import { idsWith, valueOf } from "../show/entities";
import { keyedAddresses } from "../show/keys";
import { notify } from "../ui/notices";
import { preference } from "../ui/preferences";
import { noteMovement } from "./eye";
import type { Hold } from "./pointer";
import { pick, type Picked, type Pixel } from "./questions";
import { stageSelection } from "./tree";

type Tool = "none" | "move" | "rotate" | "scale";

export const tool = signal<Tool>("move");
export const localAxes = preference("stage.local", false);
export const snapping = preference("stage.snap", false);
export const snapSteps = {
  move: { step: preference("stage.snap.move", 0.25), unit: "m" },
  rotate: { step: preference("stage.snap.rotate", 15), unit: "°" },
  scale: { step: preference("stage.snap.scale", 0.1), unit: "×" },
};
export const litHandle = signal("none");

let dragging = false;

/** The camera's `selection`. */
export function handlesComponent(): JsonObject {
  return { entities: stageSelection.value, tool: tool.value, local: localAxes.value, active: litHandle.value };
}

/** Lights the handle under a pixel, or with none, no handle. */
export const hover = newestOnly(async (pixel: Pixel | undefined) => {
  const hasHandles = pixel && tool.peek() !== "none" && stageSelection.peek().length;
  const found = hasHandles && !dragging ? await pick(pixel) : undefined;
  if (!dragging) litHandle.value = found?.grip?.handle ?? "none";
});

function isAnimated(id: string): boolean {
  return (
    keyedAddresses(id).some((address) => address.startsWith("transform/")) ||
    idsWith("animate").some((move) => valueOf(move, "animate", "target") === id)
  );
}

export function holdHandle(grip: NonNullable<Picked["grip"]>): Hold {
  const gesture = new Gesture("drag");
  const used = tool.peek();
  const letGo = (): void => {
    dragging = false;
    litHandle.value = "none";
  };
  let moved = false;
  dragging = true;
  litHandle.value = grip.handle;
  return {
    move(to, event) {
      const snaps = snapping.peek() !== (event.ctrlKey || event.metaKey);
      moved = true;
      noteMovement();
      gesture.update({ grip, to, snap: snaps && used !== "none" ? snapSteps[used].step.peek() : 0 });
    },
    end() {
      const animated = moved ? grip.ids.find(isAnimated) : undefined;
      const baked = moved ? grip.ids.find(isBaked) : undefined;
      if (baked !== undefined) notify(`${baked} follows a bake. It now starts at its outline: bake again.`, "warning");
      else if (animated !== undefined)
        notify(`${animated} is animated: its keys and moves win where they set it.`, "warning");
      void gesture.commit();
      letGo();
    },
    cancel() {
      gesture.cancel();
      letGo();
    },
  };
}
