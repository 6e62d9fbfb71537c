// What behaviours and devices are made of, and the edits that treat those parts as a whole.
import { type JsonObject } from "../link/json";
import { merge, remove } from "../show/edits";
import { entity, freeId, peekEntity, SHOW } from "../show/entities";
import { closureOf, tableOf } from "../show/schema";
import { select } from "../show/selection";
import { titleOf } from "../show/titles";

export const DEVICE_KINDS = ["msc", "artnet", "sacn", "dmx.field", "dmx.cue", "chase", "osc.status"];

export const PROTOCOLS = ["osc", "udp", "midi", "artnet", "sacn", "ltc", "mtc"];

/** `when.osc` is "OSC". */
export function partTitle(kind: string): string {
  return titleOf(kind.replace(/^(when|do)\./, ""));
}

export type Role = "trigger" | "gate" | "action";

/** A gate is whatever stands between the triggers and the actions, such as `if` or `wait`. */
export function roleOf(kind: string): Role | undefined {
  if (kind === "behaviour" || !tableOf(kind)) return undefined;
  const all = closureOf([kind]);
  return all.has("trigger") ? "trigger" : all.has("action") ? "action" : all.has("behaviour") ? "gate" : undefined;
}

/** Its triggers, gates and actions, by name. */
export function partsOf(id: string): string[] {
  return Object.keys(entity(id)?.values ?? {}).filter(roleOf);
}

/** Deletes the entity, unless it is something else too, such as a cue or a timeline. */
export function removeParts(id: string, parts: readonly string[]): Promise<boolean> {
  const others = Object.keys(peekEntity(id)?.values ?? {}).filter((kind) => kind !== "from" && !parts.includes(kind));
  if (!others.length && id !== SHOW) return remove([id]);
  return merge({ [id]: Object.fromEntries(parts.map((kind) => [kind, null])) });
}

export function removeBehaviour(id: string): Promise<boolean> {
  return removeParts(id, ["behaviour", ...partsOf(id)]);
}

/** Makes them under free ids, and selects the first. */
export async function create(...wanted: [id: string, components: JsonObject][]): Promise<void> {
  const taken = new Set<string>();
  const made = wanted.map(([id, components]) => [freeId(id, taken), components] as const);
  if (await merge(Object.fromEntries(made), { quiet: true })) select(made.slice(0, 1).map(([id]) => id));
}

export function duplicateBehaviour(id: string): Promise<void> {
  const own = Object.entries(peekEntity(id)?.values ?? {}).filter(([kind]) => kind === "behaviour" || roleOf(kind));
  return create([id, Object.fromEntries(own)]);
}
