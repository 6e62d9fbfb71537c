// What the server makes of the routings and the outputs: where the regions lie, and what is amiss.
import { computed, effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { apiGet } from "../link/http";
import { member } from "../link/json";
import { newestOnly } from "../link/pacing";
import { onChanges } from "../show/entities";
import type { Size } from "../show/views";
import type { Rect } from "./geometry";
import { held } from "./handles";

export interface Layout {
  /** Zeros for a direct routing. */
  canvas: Size;
  regions: readonly { screen: string; rect: Rect }[];
}

interface Survey {
  layouts: Record<string, Layout>;
  warnings: string[];
}

const survey = signal<Survey>({ layouts: {}, warnings: [] });
const dragging = computed(() => held.value !== undefined);
const refresh = newestOnly(async () => (survey.value = await apiGet<Survey>("editor/mapping")));

/** A signal that grows whenever an entity with one of these components changes. */
export function changesOf(...kinds: string[]): { readonly value: number } {
  const count = signal(0);
  onChanges((changes) => {
    const touched = changes.flatMap(({ before, after }) => [before, after]);
    if (touched.some((each) => kinds.some((kind) => each?.kinds.has(kind)))) count.value++;
  });
  return count;
}

const mappingChanges = changesOf("screen", "routing", "output", "surface", "projector");

/** Keeps the survey fresh while the component is on screen. It waits for the end of a drag. */
export function useSurvey(): void {
  useEffect(() => effect(() => (dragging.value ? undefined : refresh(mappingChanges.value))), []);
}

export function layoutOf(routing: string): Layout | undefined {
  return member(survey.value.layouts, routing);
}

/** Each begins with an address, which is left out. */
export function warningsOf(id: string): string[] {
  return survey.value.warnings
    .filter((each) => each.startsWith(`${id}/`))
    .map((each) => each.slice(id.length + 1).replace(/^\w+\//, ""));
}
