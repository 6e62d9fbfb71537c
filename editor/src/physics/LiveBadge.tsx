import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { timecode } from "../show/time";
import { followPhysics, physicsStatus } from "./status";

const SLOW_SPEED = 0.9;

/** Over every 3D view, since while it is there things are not where the outputs have them. It keeps the status fresh. */
export function LiveBadge(): JSX.Element | null {
  useEffect(followPhysics, []);
  const { state, frame = 0, speed = 1, error } = physicsStatus.value.live;
  if (state === "off") return null;
  return (
    <div class={`physics-live ${state}`} role="status" aria-label="Live simulation" aria-live="off">
      <b>{{ running: "Simulating", paused: "Simulation paused", failed: "Simulation stopped" }[state]}</b>
      <span>{timecode(frame)}</span>
      {state === "running" && speed < SLOW_SPEED && (
        <span class="stale">at {Math.round(100 * speed)}% of real time</span>
      )}
      <span class="dim">{error ?? "in this view only"}</span>
    </div>
  );
}
