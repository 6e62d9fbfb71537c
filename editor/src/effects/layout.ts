// Where a graph's boxes and sockets are, in pixels at a zoom of 1.
import { clamp } from "../ui/numbers";
import { type InputsOf, type Wiring, wireInto } from "./wiring";

export type Point = readonly [x: number, y: number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  picture: Box;
  nodes: Map<string, Box>;
  output: Box;
}

const HEAD = 28;
const ROW = 22;
const WIDTH = 148;
const END_WIDTH = 84;
const GAP = 44;
const LANE = 96;
const CLEARANCE = 12;

/** Each node is to the right of all that it reads, and one that reads nothing is just before its first reader. */
function columnsOf({ nodes, wires }: Wiring): Map<string, number> {
  const columns = new Map<string, number>();
  const column = (node: string): number => {
    if (!columns.has(node)) {
      columns.set(node, 0);
      const feeds = wires.flatMap(({ from, to }) => (to === node && from !== null ? [column(from) + 1] : []));
      columns.set(node, Math.max(0, ...feeds));
    }
    return columns.get(node) ?? 0;
  };
  nodes.forEach(column);
  for (const node of nodes) {
    const readers = wires.filter(({ from }) => from === node).map(({ to }) => column(to) - 1);
    if (readers.length && !wires.some(({ to }) => to === node)) columns.set(node, Math.min(...readers));
  }
  return columns;
}

/** The way to the output through first inputs is the top lane, and each branch has one of its own. */
function lanesOf({ nodes, wires, output }: Wiring, inputsOf: InputsOf): Map<string, number> {
  const lanes = new Map<string, number>();
  let count = 0;
  const follow = (node: string | null | undefined, lane?: number) => {
    if (typeof node !== "string" || lanes.has(node)) return;
    const own = lane ?? count++;
    lanes.set(node, own);
    inputsOf(node).forEach((input, at) => follow(wireInto(wires, node, input)?.from, at ? undefined : own));
  };
  for (const node of [output, ...[...nodes].reverse()]) follow(node);
  return lanes;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** `placed` gives the position of a node that somebody has moved. The others keep clear of those. */
export function layOut(wiring: Wiring, inputsOf: InputsOf, placed: (node: string) => Point | null): Layout {
  const columns = columnsOf(wiring);
  const lanes = lanesOf(wiring, inputsOf);
  const nodes = new Map<string, Box>();
  for (const node of [...wiring.nodes].sort((a, b) => Number(!placed(a)) - Number(!placed(b)))) {
    const given = placed(node);
    const [x, y] = given ?? [(columns.get(node) ?? 0) * (WIDTH + GAP), (lanes.get(node) ?? 0) * LANE];
    const box = { x, y, width: WIDTH, height: HEAD + ROW * Math.max(1, inputsOf(node).length) + 4 };
    // A duplicate has its original's position, and would hide it.
    const hides = (other: Box) => (given ? other.x === box.x && other.y === box.y : overlaps(other, box));
    while ([...nodes.values()].some(hides)) box.y += LANE;
    nodes.set(node, box);
  }
  const all = [...nodes.values()];
  const end = (x: number, y: number) => ({ x, y: y + HEAD + (ROW - HEAD) / 2, width: END_WIDTH, height: HEAD });
  return {
    picture: end(Math.min(0, ...all.map(({ x }) => x)) - END_WIDTH - GAP, 0),
    nodes,
    output: end(Math.max(0, ...all.map(({ x, width }) => x + width)) + GAP, 0),
  };
}

export function boundsOf({ picture, nodes, output }: Layout): Box {
  const all = [picture, output, ...nodes.values()];
  const y = Math.min(...all.map((box) => box.y));
  const bottom = Math.max(...all.map((box) => box.y + box.height));
  return { x: picture.x, y, width: output.x + output.width - picture.x, height: bottom - y };
}

function socketHeight(box: Box, row: number): number {
  return box.y + (box.height === HEAD ? HEAD / 2 : HEAD + ROW * (row + 0.5));
}

export function inputPoint(box: Box, row = 0): Point {
  return [box.x, socketHeight(box, row)];
}

export function outputPoint(box: Box): Point {
  return [box.x + box.width, socketHeight(box, 0)];
}

function curve([x1, y1]: Point, [x2, y2]: Point): string {
  const reach = clamp(Math.abs(x2 - x1) / 2, 24, 120);
  return `C${x1 + reach} ${y1} ${x2 - reach} ${y2} ${x2} ${y2}`;
}

/** An SVG path that leaves to the right and arrives from the left. It goes under the boxes that would hide it. */
export function wirePath(from: Point, to: Point, boxes: Iterable<Box> = []): string {
  const [top, bottom] = [Math.min(from[1], to[1]), Math.max(from[1], to[1])];
  const inTheWay = [...boxes].filter(
    ({ x, y, width, height }) => x > from[0] && x + width < to[0] && y < bottom && y + height > top,
  );
  const start = `M${from.join(" ")}`;
  if (!inTheWay.length) return start + curve(from, to);
  const below = Math.max(...inTheWay.map(({ y, height }) => y + height)) + CLEARANCE;
  const left = Math.min(...inTheWay.map(({ x }) => x));
  const right = Math.max(...inTheWay.map(({ x, width }) => x + width));
  return `${start}${curve(from, [left, below])}H${right}${curve([right, below], to)}`;
}
