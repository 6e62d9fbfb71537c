// Giving an output the resolution of the display that it fills.
import type { Pair } from "../calibration/session";
import { merge } from "../show/edits";
import { has, valueOf } from "../show/entities";
import { type Size } from "../show/views";
import { rounded } from "../stage/questions";
import { sizeOf } from "./surface";

/** A projector takes it in place of its output, since no lens fits a stretched picture. Its crosshairs stay put. */
export function takeResolution(output: string, resolution: Size): Promise<boolean> {
  const id = valueOf<string | null>(output, "output", "projector");
  if (id === null || !has(id, "projector")) return merge({ [output]: { output: { resolution } } });
  const [own, sent] = [valueOf<Size>(id, "projector", "resolution"), sizeOf(output)];
  const fit = Math.min(resolution[0] / sent[0], resolution[1] / sent[1]);
  const onDisplay = (at: number, axis: 0 | 1): number =>
    (at / own[axis] - 0.5) * sent[axis] * fit + resolution[axis] / 2;
  const points = valueOf<Pair[]>(id, "projector", "points").map(({ world, pixel: [x, y] }) => ({
    world,
    pixel: rounded([onDisplay(x, 0), onDisplay(y, 1)], 2),
  }));
  return merge({
    [output]: { output: { resolution: null } },
    [id]: { projector: { resolution, points: points.length ? points : undefined } },
  });
}
