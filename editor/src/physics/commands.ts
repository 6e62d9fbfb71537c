// The keys of physics, in the Stage workspace.
import { signal } from "@preact/signals";
import { defineCommands } from "../ui/commands";
import { preference } from "../ui/preferences";
import { makeBodies, riggable } from "./rigging";
import { isBaking, liveState, order, startBake } from "./status";

export const physicsOpen = preference("physics.open", false);

/** An end that is left out is the show's own. */
export const bakeRange = signal<{ start?: number; end?: number }>({});

/** What these do is told in the panel. */
function opening(run: () => unknown): () => unknown {
  return () => {
    physicsOpen.value = true;
    return run();
  };
}

export const physics = defineCommands(
  "Physics",
  {
    panel: { title: "Physics panel", keys: ["Shift+P"], run: () => (physicsOpen.value = !physicsOpen.value) },
    body: {
      title: "Make the selection dynamic",
      keys: ["B"],
      enabled: () => riggable.value.length > 0,
      run: () => makeBodies("dynamic"),
    },
    simulate: {
      title: "Simulate, or pause that",
      keys: ["M"],
      run: opening(() => order("POST", liveState.value === "running" ? "pause" : "simulate")),
    },
    reset: {
      title: "Reset the simulation",
      keys: ["Shift+M"],
      enabled: () => liveState.value !== "off",
      run: () => order("POST", "reset"),
    },
    grab: { title: "Pull a body while it is simulated", keys: ["Drag"] },
    bake: {
      title: "Bake",
      keys: ["Shift+B"],
      enabled: () => !isBaking.value,
      run: opening(() => startBake(bakeRange.value.start, bakeRange.value.end)),
    },
  },
  { workspaces: ["stage"] },
);
