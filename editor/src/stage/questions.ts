// What the server works out about the stage. Pixels are those of the editor's camera, which are CSS pixels of its view.
import { apiGet, apiPost } from "../link/http";
import type { JsonObject } from "../link/json";
import { peerName } from "../link/links";
import { peekEntity } from "../show/entities";

export type Pixel = readonly [x: number, y: number];
export type Point = readonly [x: number, y: number, z: number];
export type Pose = { position: Point; rotation: Point };

/** The id of this editor's own camera, which is transient, and exists while a <StageView> does. */
export const EYE = `editor ${peerName}`;

/** As docs/steering.md describes it. */
export interface Picked {
  entity: string | null;
  point?: Point;
  vertex?: Point;
  grip?: JsonObject & { handle: string; ids: string[] };
}

/** Other editors' cameras are seen, but cannot be picked. */
export async function pick([x, y]: Pixel): Promise<Picked> {
  const found = await apiGet<Picked>(`pick/${encodeURIComponent(EYE)}`, { x, y });
  return found.entity === null || peekEntity(found.entity)?.set ? found : { entity: null, grip: found.grip };
}

/** What the view turns around. */
export async function askFocus(): Promise<Point> {
  return (await apiPost<{ point: Point }>("editor/stage/focus", { camera: EYE })).point;
}

/** How the editor's camera must stand to see what a camera or a projector does. */
export function askThrough(id: string): Promise<Pose & { fov: number }> {
  return apiPost("editor/stage/through", { camera: EYE, id });
}

/** Where a new projector covers these screens and props, and their distance, width and height from there. */
export function askFacing(
  ids: readonly string[],
): Promise<Pose & { distance: number; size: readonly [number, number] }> {
  return apiPost("editor/stage/facing", { ids });
}

/** Where points of the stage land in the picture of a camera or a projector. */
export async function askPixels(view: string, points: readonly Point[]): Promise<(Pixel | null)[]> {
  return (await apiPost<{ pixels: (Pixel | null)[] }>("editor/stage/pixels", { view, points })).pixels;
}

export function rounded<T extends readonly number[]>(numbers: T, places: number): T {
  return numbers.map((each) => Number(each.toFixed(places))) as unknown as T;
}
