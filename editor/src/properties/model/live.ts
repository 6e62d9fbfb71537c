// What keys, moves and overrides make of the fields that are on screen, as the show thread sees them.
import { batch, effect, signal, type Signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { apiPost } from "../../link/http";
import { sameJson, type Json } from "../../link/json";
import { link } from "../../link/links";
import { newestOnly, poll } from "../../link/pacing";
import { revision } from "../../show/entities";
import { playhead, transportState } from "../../show/transport";

interface Report {
  values: Record<string, Json>;
  overridden: string[];
  implied: Record<string, number>;
  frame?: number;
}

/** Of one field of one entity. */
export type LiveField = {
  /** Only if it is not the entity's own. */
  value?: Json;
  overridden?: boolean;
  /** What it amounts to if it is left out. */
  implied?: number;
};

type ById<T> = ReadonlyMap<string, T>;

const MOST_IDS = 300;
// An override can come from anywhere, and nothing announces it.
const POLL_MS = 150;

const byAddress = new Map<string, Signal<ById<LiveField>>>();
const frames = signal<ById<number>>(new Map());
const interests = new Set<{ ids: readonly string[] }>();
let anyDiffers = false;
let stop: (() => void) | undefined;

function signalFor(address: string): Signal<ById<LiveField>> {
  let found = byAddress.get(address);
  if (!found) byAddress.set(address, (found = signal(new Map())));
  return found;
}

/** For the entities that `useLive` has been given. `address` is `component/field`. */
export function liveField(address: string): ById<LiveField> {
  return signalFor(address).value;
}

/** The frame at which the server reads an entity's keys. */
export function liveFrame(id: string): number | undefined {
  return frames.value.get(id);
}

async function reportsOf(ids: readonly string[]): Promise<[string, Report][]> {
  const reports: [string, Report][] = [];
  for (let at = 0; at < ids.length; at += MOST_IDS) {
    const some = await apiPost<Record<string, Report>>("editor/live", { ids: ids.slice(at, at + MOST_IDS) });
    reports.push(...Object.entries(some));
  }
  return reports;
}

function fieldsIn(reports: readonly [string, Report][]): Map<string, Map<string, LiveField>> {
  const fields = new Map<string, Map<string, LiveField>>();
  for (const [id, { values, overridden, implied }] of reports) {
    for (const address of [...Object.keys(values), ...overridden, ...Object.keys(implied)]) {
      const state = { value: values[address], overridden: overridden.includes(address), implied: implied[address] };
      fields.set(address, (fields.get(address) ?? new Map<string, LiveField>()).set(id, state));
    }
  }
  return fields;
}

/** One field of any number of entities, once all that this editor has sent is obeyed. */
export async function freshLiveField(ids: readonly string[], address: string): Promise<ById<LiveField>> {
  await link.request("status");
  return fieldsIn(await reportsOf(ids)).get(address) ?? new Map<string, LiveField>();
}

function replace<T extends Json>(held: Signal<ById<T>>, now: ById<T> = new Map()): void {
  if (!sameJson([...held.peek()], [...now])) held.value = now;
}

async function ask(): Promise<void> {
  const ids = new Set([...interests].flatMap((each) => each.ids.slice(0, MOST_IDS)));
  const reports = await reportsOf([...ids].slice(0, MOST_IDS));
  const fields = fieldsIn(reports);
  anyDiffers = reports.some(([, { values }]) => Object.keys(values).length);
  batch(() => {
    for (const address of new Set([...byAddress.keys(), ...fields.keys()])) {
      replace(signalFor(address), fields.get(address));
    }
    replace(frames, new Map(reports.map(([id, { frame }]) => [id, frame ?? 0])));
  });
}

const askSoon = newestOnly<void>(ask);

function start(): () => void {
  const stops = [
    poll(() => Promise.resolve(askSoon()), POLL_MS),
    effect(() => {
      void revision.value;
      if (transportState.value !== "playing") void playhead.value;
      if (anyDiffers && !document.hidden) askSoon();
    }),
  ];
  return () => stops.forEach((each) => each());
}

/** Keeps these entities' live fields up to date while the caller is on screen. `identity` changes when they do. */
export function useLive(ids: readonly string[], identity: unknown): void {
  useEffect(() => {
    if (!ids.length) return undefined;
    const interest = { ids };
    const isNew = ![...interests].some((each) => each.ids[0] === ids[0]);
    interests.add(interest);
    if (interests.size === 1) stop = start();
    else if (isNew) askSoon();
    return () => {
      interests.delete(interest);
      if (!interests.size) stop?.();
    };
  }, [identity]);
}
