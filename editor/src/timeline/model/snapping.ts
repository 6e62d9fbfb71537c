// Pulling what is dragged onto edges, breaks, cues and the playhead.
import { playhead } from "../../show/transport";
import { preference } from "../../ui/preferences";
import { arrangement, firstWhere } from "./arrangement";
import { snapLine } from "./shapes";
import { range, scale } from "./view";

const REACH_PIXELS = 8;

export const snapping = preference("timeline.snapping", true);

/** In rising order: where layers start and end, and where marks stand. */
export function edgeFrames(except: ReadonlySet<string> = new Set(), ...more: number[]): Float64Array {
  const { bars, marks } = arrangement.peek();
  const frames = [0, ...more];
  for (const { id, start, end } of bars.values()) if (!except.has(id)) frames.push(start, end);
  for (const { id, frame } of marks) if (!except.has(id)) frames.push(frame);
  return Float64Array.from(frames).sort();
}

/** Gives the whole frames to move by, when these edges have been dragged `by` so far. Alt reverses the switch. */
type Snapper = (edges: readonly number[], by: number, when: { altKey: boolean } | boolean) => number;

export function snapper(except?: ReadonlySet<string>, toPlayhead = true): Snapper {
  const marked = range.peek();
  const more = [...(toPlayhead ? [playhead.peek()] : []), ...(marked ? [marked.start, marked.end] : [])];
  const targets = edgeFrames(except, ...more);
  return (edges, by, when) => {
    const on = typeof when === "boolean" ? when : snapping.peek() !== when.altKey;
    let best: { by: number; miss: number; target?: number } = { by: Math.round(by), miss: REACH_PIXELS / scale.peek() };
    for (const edge of on ? edges : []) {
      const above = firstWhere(targets, (target) => target >= edge + by);
      for (const target of targets.subarray(Math.max(0, above - 1), above + 1)) {
        const miss = Math.abs(target - edge - by);
        if (miss < best.miss) best = { by: target - edge, miss, target };
      }
    }
    snapLine.value = best.target;
    return best.by;
  };
}
