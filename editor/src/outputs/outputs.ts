// The show's outputs and their surfaces: which there are, which is chosen, and the edits that arrange them.
import { batch } from "@preact/signals";
import { followedId } from "../mapping/chosen";
import { duplicate, merge, type Patch } from "../show/edits";
import { entity, freeId, has, idsWith, valueOf } from "../show/entities";

const lastOutput = followedId();
const lastSurface = followedId();

function outputOf(surface: string): string | null {
  return valueOf<string | null>(surface, "surface", "output");
}

/** The one that is drawn on top comes first. */
export function surfacesOf(output: string): string[] {
  const z = (id: string): number => valueOf<number>(id, "surface", "z");
  return idsWith("surface")
    .filter((id) => outputOf(id) === output)
    .sort((a, b) => z(b) - z(a) || (a < b ? 1 : -1));
}

export function chosenOutput(): string | undefined {
  const last = lastOutput.value;
  return last !== undefined && has(last, "output") ? last : idsWith("output")[0];
}

/** The one whose handles are shown, unless the output has none. */
export function chosenSurface(): string | undefined {
  const output = chosenOutput();
  const surfaces = output === undefined ? [] : surfacesOf(output);
  return surfaces.find((id) => id === lastSurface.value) ?? surfaces[0];
}

/** The row of the list that was last chosen. */
export function chosenRow(): string | undefined {
  const surface = chosenSurface();
  return surface !== undefined && surface === lastSurface.value ? surface : chosenOutput();
}

export function choose(id: string | undefined): void {
  if (id === undefined) return;
  const isSurface = has(id, "surface");
  batch(() => {
    lastOutput.value = isSurface ? (outputOf(id) ?? undefined) : id;
    lastSurface.value = isSurface ? id : undefined;
  });
}

export function sourceOf(output: string): string | null {
  return valueOf<string | null>(output, "output", "projector") ?? valueOf<string | null>(output, "output", "screen");
}

/** The fields that make an output show a screen or a projector. */
export function sourceFields(source: string): { screen: string; projector: string } {
  return has(source, "projector") ? { screen: "", projector: source } : { screen: source, projector: "" };
}

/** The id of the output's next surface. It stays the same while a drag has made that surface transiently. */
export function nextSurfaceId(output: string): string {
  let id = `${output} surface`;
  for (let number = 2; entity(id)?.set; number++) id = `${output} surface ${number}`;
  return id;
}

export async function addOutput(source?: string): Promise<void> {
  const id = freeId(source === undefined ? "output" : `${source} output`);
  const fields = source === undefined ? {} : { [has(source, "projector") ? "projector" : "screen"]: source };
  if (await merge({ [id]: { output: fields } })) choose(id);
}

export async function addSurface(output: string): Promise<void> {
  const id = nextSurfaceId(output);
  const [top] = surfacesOf(output);
  const z = top === undefined ? undefined : valueOf<number>(top, "surface", "z") + 1;
  if (await merge({ [id]: { surface: { output, z } } })) choose(id);
}

export async function duplicateRow(id: string): Promise<void> {
  choose((await duplicate([id, ...surfacesOf(id)])).get(id));
}

/** The edit that brings a surface forward, for 1, or sends it back. Undefined if it is at that end already. */
export function restacking(id: string | undefined, step: 1 | -1): Patch | undefined {
  const output = id === undefined ? null : outputOf(id);
  if (id === undefined || output === null) return undefined;
  const upward = surfacesOf(output).reverse();
  const at = upward.indexOf(id);
  if (upward[at + step] === undefined) return undefined;
  upward.splice(at + step, 0, ...upward.splice(at, 1));
  return Object.fromEntries(upward.map((each, z) => [each, { surface: { z } }]));
}
