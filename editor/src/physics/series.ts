// Which values are plotted, from where, and their samples.
import { computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import { apiFetch, apiGet, apiPost, saveReply, type Query } from "../link/http";
import { newestOnly } from "../link/pacing";
import { has, onRenames } from "../show/entities";
import { selection } from "../show/selection";
import { bakes, showEdits } from "./bakes";
import { liveState, physicsStatus } from "./status";

interface Value {
  address: string;
  unit: string;
  rated?: number;
}

export interface Series extends Value {
  /** The frame of the first sample. */
  start: number;
  samples: readonly number[];
}

export const MOST_PLOTTED = 8;
const MAIN_VALUES = [
  ["cable", "tension"],
  ["joint", "force"],
  ["body", "position/y"],
] as const;

/** The addresses that the user has chosen. */
export const pinned = signal<readonly string[]>([]);
export const chosenBake = signal("");

export const isLive = computed(() => liveState.value !== "off");
/** The id of the bake that is plotted, if the live simulation is not. */
export const plottedBake = computed(() => {
  const ready = isLive.value ? [] : bakes.value.filter((each) => each.ready).map(({ id }) => id);
  return ready.includes(chosenBake.value) ? chosenBake.value : ready[0];
});
export const hasSource = computed(() => isLive.value || plottedBake.value !== undefined);

export const wanted = computed(() => {
  if (pinned.value.length) return pinned.value;
  const mainValue = (id: string): string[] =>
    MAIN_VALUES.filter(([kind]) => has(id, kind)).map(([, name]) => `${id}/${name}`);
  return selection.value.flatMap(mainValue).slice(0, MOST_PLOTTED);
});

const latest = signal<readonly Series[]>([]);
/** Those of `wanted` that the source has. */
export const plotted: ReadonlySignal<readonly Series[]> = computed(() =>
  hasSource.value ? latest.value.filter(({ address }) => wanted.value.includes(address)) : [],
);

const liveMoment = computed(() => `${physicsStatus.value.live.start}/${physicsStatus.value.live.frame}`);

function sourceQuery(): Query {
  return { bake: plottedBake.value };
}

export function ownerOf(address: string): string {
  return address.slice(0, address.indexOf("/"));
}

/** One at a time, since a body that is newer than the bake has none, and must not cost the others theirs. */
async function askSeries(address: string): Promise<Series[]> {
  type Reply = { start: number; values: Omit<Series, "start">[] };
  const reply = await apiPost<Reply>("editor/physics/series", { values: [address] }, sourceQuery()).catch(
    () => undefined,
  );
  return reply?.values.map((each) => ({ ...each, start: reply.start })) ?? [];
}

const refresh = newestOnly(async (addresses: readonly string[]) => {
  latest.value = (await Promise.all(addresses.map(askSeries))).flat();
});

/** Returns the function that stops it. */
export function followSeries(): () => void {
  return effect(() => {
    void [liveMoment.value, showEdits.value, bakes.value, plottedBake.value];
    refresh(hasSource.value ? wanted.value : []);
  });
}

export async function valuesOf(ids: readonly string[]): Promise<Value[]> {
  const { values } = await apiGet<{ values: Value[] }>("editor/physics/values", sourceQuery());
  return values.filter(({ address }) => ids.includes(ownerOf(address)));
}

export function togglePinned(address: string): void {
  const now = pinned.peek();
  pinned.value = now.includes(address) ? now.filter((each) => each !== address) : [...now, address];
}

export async function exportCsv(): Promise<void> {
  const values = plotted.value.length ? plotted.value.map(({ address }) => address) : undefined;
  const reply = await apiFetch("editor/physics/series.csv", sourceQuery(), {
    method: "POST",
    body: JSON.stringify({ values }),
  });
  await saveReply(reply, `${plottedBake.value ?? "simulation"}.csv`);
}

onRenames((became) => {
  chosenBake.value = became.get(chosenBake.peek()) ?? chosenBake.peek();
  pinned.value = pinned.peek().flatMap((address) => {
    const owner = ownerOf(address);
    const id = became.has(owner) ? became.get(owner) : owner;
    return id === undefined ? [] : id + address.slice(owner.length);
  });
});
