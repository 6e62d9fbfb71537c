// The keyed fields of what is selected, each in a lane.
import { computed, signal } from "@preact/signals";
import { isList, type Json } from "../../link/json";
import { allEntities, peekEntity, revision, SHOW, valueOf, type Entity } from "../../show/entities";
import { keysOf, layerOf, type Key } from "../../show/keys";
import { fieldOf, plainValue, type Field } from "../../show/schema";
import { selection } from "../../show/selection";
import { titleOf } from "../../show/titles";
import { timeline } from "../../show/transport";
import { preference } from "../../ui/preferences";
import { draft, held, lineOf } from "./arrangement";

export interface Lane {
  id: string;
  /** `component/field`, perhaps with an axis. */
  address: string;
  title: string;
  field?: Field;
  /** The layer whose start its keys count from, and that start. */
  layer?: string;
  origin: number;
  keys: readonly Key[];
  /** The values at the bottom and the top of a lane of numbers. Others have only a row of keys. */
  range?: readonly [low: number, high: number];
  /** From the top of the first lane. */
  top: number;
  height: number;
}

const CURVE_HEIGHT = 64;
const FLAT_HEIGHT = 30;
const MOST_LANES = 64;
const OPACITY = "blend/opacity";

export const lanesShown = preference("timeline.lanes", true);

/** A key's value as it is meant, such as three numbers for a position that was typed with two. */
export function plainKeyValue({ field, address }: Lane, value: Json): Json {
  return address.split("/").length > 2 ? value : plainValue(field, value);
}

/** One for each axis. */
export function numbersOf(lane: Lane, value: Json): readonly number[] {
  const plain = plainKeyValue(lane, value);
  return (isList(plain) ? plain : [plain]).filter((part) => typeof part === "number");
}

function rangeOf(lane: Lane): Lane["range"] {
  const { field, keys } = lane;
  const isNumeric = field?.type === "number" || field?.type === "integer" || typeof keys[0]?.[1] === "number";
  if (!isNumeric) return undefined;
  const [min = -Infinity, max = Infinity] = field?.type === "color" ? [0, 1] : [field?.min, field?.max];
  if (max - min <= 2) return [min, max];
  let [low, high] = [Infinity, -Infinity];
  for (const value of keys.flatMap((key) => numbersOf(lane, key[1]))) {
    [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  const room = high > low ? 0 : Math.max(1, Math.abs(high) / 2);
  return [Math.max(min, low - room), Math.min(max, high + room)];
}

function makeLane({ id }: Entity, address: string, layer: Entity | undefined): Lane {
  const [component = "", name = "", ...axis] = address.split("/");
  const lane: Lane = {
    id,
    address,
    title: [titleOf(name), ...axis].join(" "),
    field: fieldOf(component, name),
    layer: layer?.id,
    origin: layer ? valueOf<number>(layer, "layer", "start") : 0,
    keys: keysOf(id, address),
    top: 0,
    height: 0,
  };
  return { ...lane, range: rangeOf(lane) };
}

/** Each with its layer. With nothing selected, they are the keyed entities that have none, such as screens. */
function* owners(): Generator<[Entity, Entity | undefined]> {
  const seen = new Set<string>();
  const isLoose = ({ kinds }: Entity): boolean => kinds.has("keys") && !kinds.has("layer") && !kinds.has("effect");
  const subjects = selection.value.length ? selection.value.map(peekEntity) : [...allEntities()].filter(isLoose);
  for (const subject of subjects) {
    if (!subject) continue;
    const layer = subject.kinds.has("effect") ? peekEntity(layerOf(subject.id) ?? "") : subject;
    if (!layer?.kinds.has("layer")) {
      if (timeline.value === SHOW) yield [subject, undefined];
    } else if (lineOf(layer, "layer") === timeline.value && !seen.has(layer.id)) {
      seen.add(layer.id);
      const effects = layer.values.chain ? valueOf<string[]>(layer, "chain", "nodes") : [];
      for (const member of [layer, ...effects.map(peekEntity)]) if (member) yield [member, layer];
    }
  }
}

const current = computed(() => {
  void revision.value;
  const found: Lane[] = [];
  for (const [owner, layer] of lanesShown.value ? owners() : []) {
    const addresses = Object.keys(owner.values.keys ?? {}).sort();
    // A fade is the commonest thing to key, so its lane is there to begin with.
    const offered = selection.value.length === 1 && owner.kinds.has("blend");
    for (const address of new Set([...addresses, ...(offered ? [OPACITY] : [])])) {
      const lane = makeLane(owner, address, layer);
      if (lane.keys.length || (offered && address === OPACITY)) found.push(lane);
    }
    if (found.length >= MOST_LANES) break;
  }
  found.reduce((top, lane) => (lane.top = top) + (lane.height = lane.range ? CURVE_HEIGHT : FLAT_HEIGHT), 0);
  return found;
});

/** The lanes as a drag of keys has them, with the ranges that they had when it began. */
export const draftLanes = signal<readonly Lane[] | undefined>(undefined);

const heldLanes = computed(() => (held.value ? current.peek() : []));

/** Keys go along with a layer that is being moved, and stay where they are under a trim. */
export const lanes = computed<readonly Lane[]>(() => {
  if (!held.value) return draftLanes.value ?? current.value;
  const moved = draft.value;
  if (!moved?.start || moved.start !== moved.end) return heldLanes.value;
  return heldLanes.value.map((lane) =>
    moved.ids.has(lane.layer ?? "") ? { ...lane, origin: lane.origin + moved.start } : lane,
  );
});

/** A key is known by its frame, and by its place among those on that frame, which make a jump. */
export function keyName({ id, address, keys }: Lane, index: number): string {
  const frame = keys[index]?.[0];
  let nth = 0;
  while (keys[index - nth - 1]?.[0] === frame && nth < index) nth++;
  return `${id}/${address}/${frame}/${nth}`;
}

export const pickedKeys = signal<ReadonlySet<string>>(new Set());

export function pickKeys(names: Iterable<string>): void {
  const picked = new Set(names);
  if (picked.size || pickedKeys.peek().size) pickedKeys.value = picked;
}

/** The lanes that have picked keys, and the indices of those. */
export const pickedByLane = computed(() => {
  const picked = pickedKeys.value;
  return (picked.size ? lanes.value : [])
    .map((lane) => ({ lane, indices: new Set([...lane.keys.keys()].filter((at) => picked.has(keyName(lane, at)))) }))
    .filter(({ indices }) => indices.size);
});
