// What can be previewed.
import { has, valueOf } from "./entities";

export type Size = readonly [width: number, height: number];

/** The pixels of a screen, a projector, a camera or an output. */
export function viewSize(id: string): Size | undefined {
  const kind = ["screen", "projector", "camera", "output"].find((each) => has(id, each));
  const own = kind && valueOf<Size | null>(id, kind, "resolution");
  if (own || kind !== "output") return own || undefined;
  const source = valueOf<string | null>(id, kind, "projector") ?? valueOf<string | null>(id, kind, "screen");
  return source === null || has(source, "output") ? undefined : viewSize(source);
}
