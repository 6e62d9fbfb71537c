// What the running show's behaviours and overrides are doing.
import { batch, signal } from "@preact/signals";
import { apiGet } from "../link/http";
import { sameJson, type Json } from "../link/json";
import { link } from "../link/links";
import { poll } from "../link/pacing";
import { notifyOfFailure } from "../ui/notices";
import { naturalOrder } from "../ui/words";

/** `waiting` is the seconds left of its wait, and `enabled` has its keys and overrides. */
type Reported = { id: string; times: number; enabled: boolean; waiting?: number };
export type Override = { id: string; field: string; value: Json; fading: boolean };

const POLL_MS = 150;

/** `firedMs` is when its count was last seen to grow. */
export const activities = signal<ReadonlyMap<string, Reported & { firedMs?: number }>>(new Map());
export const overrides = signal<readonly Override[]>([]);

export function addressOf({ id, field }: Override): string {
  return `${id}/${field}`;
}

/** Returns the function that stops it. */
export function followActivity(): () => void {
  let last: Reported[] | undefined;
  activities.value = new Map();
  return poll(async () => {
    const reply = await apiGet<{ behaviours: Reported[]; overrides: Override[] }>("editor/activity");
    reply.overrides.sort((a, b) => naturalOrder(addressOf(a), addressOf(b)));
    const before = activities.peek();
    const withFiring = (now: Reported): [string, Reported & { firedMs?: number }] => {
      const was = before.get(now.id);
      return [now.id, { ...now, firedMs: was && now.times > was.times ? performance.now() : was?.firedMs }];
    };
    batch(() => {
      if (!sameJson(last, reply.behaviours)) activities.value = new Map(reply.behaviours.map(withFiring));
      if (!sameJson(overrides.peek(), reply.overrides)) overrides.value = reply.overrides;
    });
    last = reply.behaviours;
  }, POLL_MS);
}

/** With no address, all of them. */
export function release(address?: string): void {
  link.request("override", { address }).catch(notifyOfFailure);
}
