// Calibrating one projector: its marks on the output, and its solution, both transient for as long as this lasts.
import { computed, effect, signal } from "@preact/signals";
import type { JsonObject } from "../link/json";
import { viewLink } from "../link/links";
import { newestOnly } from "../link/pacing";
import { entity, onChanges, peekEntity, valueOf } from "../show/entities";
import type { Pixel, Point } from "../stage/questions";
import { preference } from "../ui/preferences";

export type Pair = { world: Point; pixel: Pixel };

/** As docs/calibration.md describes it. */
interface Solution {
  errors: (number | null)[];
  outliers: number[];
  rms: number;
  solved: string[];
  notes: string[];
}

export const LEAST_POINTS = 3;
/** What a solve may set. */
export const PARTS = [
  ["transform", "position"],
  ["transform", "rotation"],
  ["projector", "throw"],
  ["projector", "shift"],
  ["projector", "distortion"],
] as const;

/** The id of the projector, or "". */
export const projector = signal("");
const chosenPoint = signal<number | undefined>(undefined);
export const wireframe = preference("calibration.wireframe", true);
export const guideLines = preference("calibration.lines", false);
/** Of the points as they are, or why there is none. */
export const outcome = signal<{ solution?: Solution; failure?: string }>({});

export const points = computed(() =>
  (projector.value ? valueOf<Partial<Pair>[]>(projector.value, "projector", "points") : []).map((each): Pair => ({
    world: [0, 0, 0],
    pixel: [0, 0],
    ...each,
  })),
);

/** The number of the point that is being steered, from 0. */
export const current = computed(() => {
  const chosen = chosenPoint.value;
  return chosen === undefined || !points.value.length ? undefined : Math.min(chosen, points.value.length - 1);
});

export function choosePoint(index: number | undefined): void {
  chosenPoint.value = index;
}

async function setTransient(id: string, components: JsonObject): Promise<void> {
  // Otherwise this would make an entity of that name.
  const key = peekEntity(id)?.key;
  if (key === undefined) return;
  await viewLink.request("merge", { [id]: components }, { transient: true, expect: { [id]: key } }).catch(() => {});
}

const NO_SOLUTION = { transform: null, projector: null };

export function chooseProjector(id: string): void {
  const before = projector.peek();
  chosenPoint.value = undefined;
  outcome.value = {};
  projector.value = id;
  if (before) void setTransient(before, { ...NO_SOLUTION, calibrating: null });
}

async function solveOnce(id: string): Promise<typeof outcome.value> {
  if (projector.peek() !== id || points.peek().length < LEAST_POINTS) return {};
  try {
    return { solution: await viewLink.request<Solution>("calibrate", { id }, { transient: true }) };
  } catch (failure) {
    return { failure: (failure as Error).message.replace(`${id}/projector/points: `, "") };
  }
}

// Each solve starts from the last, so that the picture never jumps back. But what is no longer solved must.
const solve = newestOnly(async (id: string) => {
  const before = outcome.peek().solution?.solved ?? [];
  let next = await solveOnce(id);
  if (before.some((part) => !next.solution?.solved.includes(part))) {
    await setTransient(id, NO_SOLUTION);
    if (next.solution) next = await solveOnce(id);
  }
  if (projector.peek() === id) outcome.value = next;
});

/** All that the solution follows from, as text, so that the solution's own values do not count as a change. */
const problem = computed(() => {
  const found = entity(projector.value);
  return JSON.stringify([points.value, found?.values.calibration, found?.set?.transform, found?.set?.projector]);
});

const marks = computed(() => {
  const pixel = guideLines.value ? points.value[current.value ?? -1]?.pixel : undefined;
  const crosshair = pixel?.every((each) => each >= 0) ? pixel : null;
  return JSON.stringify({ selected: current.value ?? null, wireframe: wireframe.value, crosshair });
});

/** Whether the show's lasting values are those of the solution. */
export const applied = computed(() => {
  const live = entity(projector.value);
  const lasting = live && { ...live, values: live.set ?? {} };
  return PARTS.every(([component, field]) => {
    const [now, kept] = [live, lasting].map((each) => [valueOf<number | number[]>(each, component, field)].flat());
    return now?.every((value, at) => Math.abs(value - (kept?.[at] ?? 0)) < 1e-3);
  });
});

/** Runs until the function that it returns is called, which gives the projector its own picture back. */
export function runSession(): () => void {
  const stops = [
    effect(() => {
      const calibrating = JSON.parse(marks.value) as JsonObject;
      if (projector.value && viewLink.joins.value) void setTransient(projector.value, { calibrating });
    }),
    effect(() => {
      const id = problem.value && viewLink.joins.value ? projector.value : "";
      if (id) queueMicrotask(() => solve(id));
    }),
    onChanges((changes) => {
      const change = changes.find(({ before }) => before?.id === projector.peek());
      if (change?.after?.kinds.has("projector")) projector.value = change.after.id;
      else if (change) chooseProjector("");
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    chooseProjector("");
  };
}
