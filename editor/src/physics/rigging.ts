// Making bodies, joints and cables of the selection.
import { computed } from "@preact/signals";
import { apiPost } from "../link/http";
import type { JsonObject } from "../link/json";
import { fieldPatch, merge } from "../show/edits";
import { freeId, has, valueOf } from "../show/entities";
import { fieldOf } from "../show/schema";
import { select } from "../show/selection";
import { titleOf } from "../show/titles";
import { rounded, type Point } from "../stage/questions";
import { stageSelection } from "../stage/tree";
import type { MenuEntry, MenuItem } from "../ui/Menu";
import { notifyOfFailure } from "../ui/notices";

type Changes = [id: string, components: JsonObject][];

const FLOOR = { body: { kind: "static", size: [100, 1, 100] }, transform: { position: [0, -0.5, 0] } };
const HANGINGS = [
  [1, "From one cable"],
  [2, "From two cables"],
  [4, "From four cables"],
] as const;

/** What is selected and can be a body, in the order of its choosing. */
export const riggable = computed(() => stageSelection.value.filter((id) => !has(id, "joint") && !has(id, "cable")));

export function makeBodies(kind: string): Promise<boolean> {
  return merge(fieldPatch(riggable.value, "body", "kind", kind));
}

function asBody(id: string | undefined, kind: string): Changes {
  return id === undefined || has(id, "body") ? [] : [[id, { body: { kind } }]];
}

async function add(added: Changes, besides: Changes = []): Promise<void> {
  if (await merge(Object.fromEntries([...besides, ...added]))) select(added.map(([id]) => id));
}

async function join(kind: string): Promise<void> {
  const [body = "", to] = riggable.value;
  const { position } = await apiPost<{ position: Point }>("editor/stage/meeting", { id: body, to });
  // A ball's limit is a cone about its axis, and what is on one mostly hangs.
  const joint = { kind, body, to, axis: kind === "ball" ? "y" : undefined };
  const made = { joint, transform: { position: rounded(position, 3) } };
  await add([[freeId(`${body} ${kind}`), made]], [...asBody(body, "dynamic"), ...asBody(to, "static")]);
}

async function hang(count: number): Promise<void> {
  const bodies = riggable.value;
  const added: Changes = [];
  const taken = new Set<string>();
  for (const body of bodies) {
    const asked = { id: body, count };
    const { cables } = await apiPost<{ cables: { point: Point; position: Point }[] }>("editor/stage/hanging", asked);
    for (const { point, position } of cables) {
      const made = { cable: { body, point: rounded(point, 4) }, transform: { position: rounded(position, 4) } };
      added.push([freeId(`${body} cable`, taken), made]);
    }
  }
  await add(
    added,
    bodies.flatMap((id) => asBody(id, "dynamic")),
  );
}

function item(title: string, enabled: boolean, run: () => Promise<unknown>, checked?: boolean): MenuItem {
  return { title, checked, enabled: () => enabled, run: () => run().catch(notifyOfFailure) };
}

export function bodyMenu(): MenuEntry[] {
  const ids = riggable.value;
  const bodies = ids.filter((id) => has(id, "body"));
  const allAre = (kind: string): boolean =>
    ids.length > 0 && ids.every((id) => has(id, "body") && valueOf(id, "body", "kind") === kind);
  return [
    ids.length ? "Make the selection" : "Select something first",
    ...(fieldOf("body", "kind")?.choices ?? []).map((kind) =>
      item(titleOf(kind), ids.length > 0, () => makeBodies(kind), allAre(kind)),
    ),
    item("No body", bodies.length > 0, () => merge(Object.fromEntries(bodies.map((id) => [id, { body: null }])))),
    "-",
    item("Add a floor", true, () => add([[freeId("floor"), FLOOR]])),
  ];
}

export function joinMenu(): MenuEntry[] {
  const [body, to] = riggable.value;
  const can = riggable.value.length === 1 || riggable.value.length === 2;
  return [
    can ? `Join ${body} to ${to ?? "the world"}` : "Select one or two things first",
    ...(fieldOf("joint", "kind")?.choices ?? []).map((kind) => item(titleOf(kind), can, () => join(kind))),
  ];
}

export function hangMenu(): MenuEntry[] {
  const can = riggable.value.length > 0;
  return [
    can ? "Hang the selection" : "Select something first",
    ...HANGINGS.map(([count, title]) => item(title, can, () => hang(count))),
  ];
}
