// What the server says is on, and is next. Each part has a signal, so that a moving clock redraws only itself.
import { computed, signal, type ReadonlySignal } from "@preact/signals";
import { apiGet } from "../link/http";
import { sameJson } from "../link/json";
import { poll } from "../link/pacing";
import { timeline, type Status } from "../show/transport";

type Go = { does: "nothing" | "cue" | "leave" | "early" | "play"; id: string | null; frame: number };
type LayerOn = { id: string; length: number; left: number };
/** Its `seconds` count from `break` if it has one, from the next GO with `after_go`, and otherwise from now. */
export type LayerComing = { id: string; seconds: number; after_go: boolean; break: string | null };
export type TimelineState = { id: string; state: Status["state"]; frame: number; duration: number };

type Running = { go: Go; on: LayerOn[]; on_count: number; coming: LayerComing[]; timelines: TimelineState[] };

const POLL_MS = 100;

const latest = signal<(Running & { of: string }) | undefined>(undefined);

function part<Name extends keyof Running>(name: Name): ReadonlySignal<Running[Name] | undefined> {
  let last: Running[Name] | undefined;
  return computed(() => {
    const now = latest.value?.of === timeline.value ? latest.value[name] : undefined;
    return sameJson(now, last) ? last : (last = now);
  });
}

export const go = part("go");
export const layersOn = part("on");
export const layersOnCount = part("on_count");
export const layersComing = part("coming");
export const timelines = part("timelines");

/** Returns the function that stops it. */
export function followRunning(): () => void {
  latest.value = undefined;
  return poll(async () => {
    const of = timeline.peek();
    latest.value = { ...(await apiGet<Running>("editor/running", { timeline: of })), of };
  }, POLL_MS);
}
