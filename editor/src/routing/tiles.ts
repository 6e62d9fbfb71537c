// What the wizard for tiles makes.
import type { JsonObject } from "../link/json";
import type { Rect } from "../mapping/geometry";
import type { Patch } from "../show/edits";
import { freeId, idsWith, valueOf } from "../show/entities";
import { fieldOf } from "../show/schema";
import { viewSize, type Size } from "../show/views";

export interface TileOrder {
  name: string;
  columns: number;
  rows: number;
  /** Of each new screen, like `metres`, which is its width, and `kind`. */
  resolution: Size;
  metres: number;
  kind: string;
  /** The screens that there are already, by their cells. Any other cell gets a new one. */
  existing: ReadonlyMap<string, string>;
  place: boolean;
  /** The kind of the output that each screen without one gets, or "". */
  outputs: string;
}

interface Tile {
  cell: string;
  column: number;
  row: number;
  screen: string;
  isNew: boolean;
  rect: Rect;
}

export const MOST_TILES_EACH_WAY = 16;
const STAGE_GAP_METRES = 0.5;

function metresOf(screen: string): Size {
  const [width, height] = valueOf<Size>(screen, "screen", "size");
  const [across = 1, up = 1] = valueOf<number[]>(screen, "transform", "scale");
  return [width * Math.abs(across), height * Math.abs(up)];
}

/** Just to the right of the screens but these, at the height of the last one's centre. Undefined if there are none. */
export function freeStageEdge(except: readonly string[]): { x: number; y: number } | undefined {
  const edges = idsWith("screen")
    .filter((id) => !except.includes(id))
    .map((id) => {
      const [x = 0, y = 0] = valueOf<number[]>(id, "transform", "position");
      return { x: x + metresOf(id)[0] / 2 + STAGE_GAP_METRES, y };
    });
  return edges.sort((a, b) => a.x - b.x).at(-1);
}

// As in a table, each column is as wide as its widest tile and each row as tall as its tallest.
function tabulate<T extends { column: number; row: number }>(
  cells: readonly T[],
  sizeOf: (cell: T) => Size,
): { size: Size; rectOf: (cell: T) => Rect } {
  const [widths, heights]: [number[], number[]] = [[], []];
  for (const cell of cells) {
    widths[cell.column] = Math.max(widths[cell.column] ?? 0, sizeOf(cell)[0]);
    heights[cell.row] = Math.max(heights[cell.row] ?? 0, sizeOf(cell)[1]);
  }
  const sum = (lengths: number[], count?: number): number => lengths.slice(0, count).reduce((a, b) => a + b, 0);
  return {
    size: [sum(widths), sum(heights)],
    rectOf: (cell) => [sum(widths, cell.column), sum(heights, cell.row), ...sizeOf(cell)],
  };
}

export function isGrid({ columns, rows }: TileOrder): boolean {
  return columns > 1 && rows > 1;
}

/** Row by row. */
export function planTiles(order: TileOrder): { canvas: Size; tiles: Tile[] } {
  const taken = new Set([order.name]);
  const cells = Array.from({ length: order.columns * order.rows }, (_, at) => {
    const [column, row] = [at % order.columns, Math.floor(at / order.columns)];
    const cell = `row ${row + 1}, column ${column + 1}`;
    const existing = order.existing.get(cell);
    const suffix = isGrid(order) ? `r${row + 1}c${column + 1}` : at + 1;
    return {
      cell,
      column,
      row,
      isNew: existing === undefined,
      screen: existing ?? freeId(`${order.name} ${suffix}`, taken),
    };
  });
  const { size, rectOf } = tabulate(
    cells,
    ({ screen, isNew }) => (isNew ? undefined : viewSize(screen)) ?? order.resolution,
  );
  return { canvas: size, tiles: cells.map((cell) => ({ ...cell, rect: rectOf(cell) })) };
}

/** Why it cannot be made, if it cannot. */
export function faultOf(order: TileOrder): string | undefined {
  const { canvas, tiles } = planTiles(order);
  const most = fieldOf("routing", "resolution")?.max ?? Infinity;
  const twice = tiles.find(({ screen }, at) => tiles.findIndex((each) => each.screen === screen) < at);
  if (!order.name || order.name.includes("/")) return "It needs a name, without “/”.";
  if (freeId(order.name) !== order.name) return `Something is already called “${order.name}”.`;
  if (twice) return `“${twice.screen}” can be only one of the tiles.`;
  if (isGrid(order) && Math.max(...canvas) > most)
    return `The canvas of a grid can be at most ${most} pixels each way.`;
  return undefined;
}

function hasOutput(screen: string): boolean {
  return ["output", "surface"].some((kind) => idsWith(kind).some((id) => valueOf(id, kind, "screen") === screen));
}

function placements(order: TileOrder, tiles: readonly Tile[], newSize: Size): (tile: Tile) => JsonObject {
  const { size, rectOf } = tabulate(tiles, ({ screen, isNew }) => (isNew ? newSize : metresOf(screen)));
  const edge = freeStageEdge(tiles.map(({ screen }) => screen)) ?? { x: -size[0] / 2, y: 0 };
  return (tile) => {
    const [x, y, width, height] = rectOf(tile);
    const position = [edge.x + x + width / 2, edge.y + size[1] / 2 - y - height / 2, 0];
    const squared = tile.isNew ? {} : { rotation: [0, 0, 0], parent: "" };
    return order.place ? { transform: { position: position.map((each) => Number(each.toFixed(6))), ...squared } } : {};
  };
}

export function tilesPatch(order: TileOrder): Patch {
  const { name, resolution, metres, kind } = order;
  const { canvas, tiles } = planTiles(order);
  const size: Size = [metres, Number(((metres * resolution[1]) / resolution[0]).toPrecision(7))];
  const placed = placements(order, tiles, size);
  const taken = new Set([name, ...tiles.map(({ screen }) => screen)]);
  const routing = isGrid(order)
    ? { kind: "feed", resolution: canvas, regions: tiles.map(({ screen, rect }) => ({ screen, rect })) }
    : { kind: "tiled", axis: order.rows > 1 ? "y" : "x", screens: tiles.map(({ screen }) => screen) };
  const unsent = order.outputs ? tiles.filter(({ screen }) => !hasOutput(screen)) : [];
  return Object.fromEntries<JsonObject>([
    [name, { routing }],
    ...tiles.map(
      (tile) => [tile.screen, { screen: tile.isNew ? { resolution, size, kind } : {}, ...placed(tile) }] as const,
    ),
    ...unsent.map(
      ({ screen }) => [freeId(`${screen} output`, taken), { output: { screen, kind: order.outputs } }] as const,
    ),
  ]);
}
