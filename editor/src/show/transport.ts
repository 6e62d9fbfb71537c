// Where the show is, and the commands that move it.
import { batch, computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import type { JsonObject } from "../link/json";
import { link } from "../link/links";
import { newestOnly, poll } from "../link/pacing";
import { notifyOfFailure } from "../ui/notices";
import { locked } from "./edits";
import { idsWith, onChanges, SHOW, valueOf } from "./entities";
import { fps } from "./time";

interface CueReport {
  id: string;
  number: string;
  label: string;
  frame: number;
}

/** As docs/http.md describes it. */
export interface Status {
  state: "stopped" | "playing" | "paused" | "parked" | "ended";
  frame: number;
  duration: number;
  cue: CueReport | null;
  next_cue: (CueReport & { seconds: number; standby: boolean }) | null;
  next_break: { id: string; label: string; frame: number; seconds: number } | null;
  presented: number;
  dropped: number;
  panic: boolean;
  armed: boolean;
  streams?: JsonObject;
  inputs?: JsonObject;
  control?: JsonObject;
}

const POLL_MS = 100;

/** The timeline that is being looked at. The status, the playhead and commands are of this one. */
export const timeline = signal(SHOW);

/** Of the timeline that is drawn over the others. */
export function topZ(): number {
  return Math.max(...[SHOW, ...idsWith("timeline")].map((id) => valueOf<number>(id, "timeline", "z")));
}

const latest = signal<Status | undefined>(undefined);
const head = signal(0);
let latestMs = 0;
let sought: number | undefined;
// The server stops a seek at the timeline's end. The playhead stays where it was put, so that things can be added there.
let pastEnd: { of: string; frame: number; shown: number } | undefined;

/** New about ten times a second. */
export const status: ReadonlySignal<Status | undefined> = latest;
export const transportState = computed(() => latest.value?.state ?? "stopped");
/** The frame showing, moved on smoothly between two reports. */
export const playhead: ReadonlySignal<number> = head;

function isResting({ state }: Status): boolean {
  return state === "paused" || state === "ended";
}

function take(report: Status, of: string): void {
  if (of !== timeline.peek()) return;
  latestMs = performance.now();
  const justBehind = report.state === "playing" && head.peek() > report.frame && head.peek() <= report.frame + 2;
  if (pastEnd?.of !== of || pastEnd.shown !== report.frame || !isResting(report) || locked.peek()) pastEnd = undefined;
  batch(() => {
    latest.value = report;
    if (sought === undefined && !pastEnd && !justBehind) head.value = report.frame;
  });
  if (pastEnd && pastEnd.frame < report.duration) seek(pastEnd.frame);
}

async function askStatus(): Promise<void> {
  const of = timeline.peek();
  take(await link.request<Status>("status", { timeline: of }), of);
}

/** One of docs/operating.md. It is never sent later: with no connection it fails at once, and says so. */
export async function command(name: string, argument?: string | number, of = timeline.peek()): Promise<void> {
  try {
    take(await link.request<Status>("command", { name, argument, timeline: of }), of);
  } catch (failure) {
    notifyOfFailure(failure);
  }
}

const sendSeek = newestOnly(async (frame: number) => {
  await command("seek", frame);
  if (sought !== frame) return;
  const report = latest.peek();
  sought = undefined;
  if (report && frame >= report.duration) pastEnd = { of: timeline.peek(), frame, shown: report.frame };
});

/** May be called for each move of a pointer. */
export function seek(frame: number): void {
  pastEnd = undefined;
  head.value = sought = Math.max(0, Math.round(frame));
  sendSeek(sought);
}

function glide(): () => void {
  let request = requestAnimationFrame(function step() {
    const report = latest.peek();
    if (report && sought === undefined) {
      const ahead = Math.floor((Math.min(performance.now() - latestMs, 5 * POLL_MS) / 1000) * fps.peek());
      const last = (report.next_break?.frame ?? report.duration) - 1;
      head.value = Math.max(head.peek(), Math.min(report.frame + ahead, last));
    }
    request = requestAnimationFrame(step);
  });
  return () => cancelAnimationFrame(request);
}

export function followTransport(): void {
  poll(askStatus, POLL_MS);
  effect(() => (transportState.value === "playing" && link.connected ? glide() : undefined));
  onChanges((changes) => {
    const change = changes.find(({ before }) => before?.id === timeline.peek());
    if (change) timeline.value = change.after?.kinds.has("timeline") ? change.after.id : SHOW;
  });
}
