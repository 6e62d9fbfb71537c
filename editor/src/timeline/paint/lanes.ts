// Keys, and the curves between them.
import { formatNumber } from "../../ui/NumberInput";
import { arrangement, draft } from "../model/arrangement";
import { bezierOf } from "../model/eases";
import { keyName, lanes, numbersOf, pickedKeys, type Lane } from "../model/lanes";
import { handles, keysWithin, pointsOfKey, type KeyPoint } from "../model/shapes";
import { GUTTER, laneTop, panes, size, visible, xOf, type Point } from "../model/view";
import { cssColor, fill, theme, write } from "./ink";
import type { Pen } from "./pen";

const AXIS_COLORS = ["#e2726b", "#72c27a", "#6aa5ee", "#cdd1d9"];
const KEY_RADIUS = 4.5;

function visibleLanes(): Lane[] {
  const { top, height } = panes.value.lanes;
  return lanes.value.filter((lane) => laneTop(lane) < top + height && laneTop(lane) + lane.height > top);
}

/** The keys in view and their neighbours, without those that would fall on the same pixel as the one before. */
function shownKeys(lane: Lane): KeyPoint[][] {
  const indices = keysWithin(lane, visible.value, 1);
  const least = indices.length > size.value.width / 2 ? 2 : 0;
  let lastX = -Infinity;
  return indices.flatMap((index) => {
    const x = xOf(lane.origin + (lane.keys[index]?.[0] ?? 0));
    if (x - lastX < least && index < lane.keys.length - 1) return [];
    lastX = x;
    return [pointsOfKey(lane, index)];
  });
}

function paintCurve(pen: Pen, lane: Lane, points: readonly KeyPoint[], color: string): void {
  pen.do("beginPath");
  points.forEach((to, at) => {
    const from = points[at - 1];
    const bezier = from && bezierOf(lane.keys[from.index]?.[2]);
    if (!from) pen.do("moveTo", Math.min(GUTTER, to.x), to.y);
    if (from && bezier) {
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const [x1, y1, x2, y2] = bezier;
      pen.do("bezierCurveTo", from.x + x1 * dx, from.y + y1 * dy, from.x + x2 * dx, from.y + y2 * dy, to.x, to.y);
    } else {
      pen.do("lineTo", to.x, (from ?? to).y);
      pen.do("lineTo", to.x, to.y);
    }
    if (at === points.length - 1) pen.do("lineTo", Math.max(size.value.width, to.x), to.y);
  });
  pen.strokeStyle = color;
  pen.do("stroke");
}

function diamond(pen: Pen, color: string, { x, y }: Point, radius: number): void {
  pen.fillStyle = color;
  pen.do("beginPath");
  pen.do("moveTo", x - radius, y);
  pen.do("lineTo", x, y - radius);
  pen.do("lineTo", x + radius, y);
  pen.do("lineTo", x, y + radius);
  pen.do("fill");
}

function paintValue(pen: Pen, { lane, index, x, y }: KeyPoint, nextX: number): void {
  const value = lane.keys[index]?.[1] ?? null;
  if (nextX - x < 28) return;
  if (lane.field?.type === "color") fill(pen, cssColor(numbersOf(lane, value)), x + 9, y - 5, 16, 10);
  else if (typeof value !== "object") write(pen, theme().dim, String(value), x + 9, y, nextX - x - 16);
}

function paintLane(pen: Pen, lane: Lane): void {
  const ink = theme();
  const top = laneTop(lane);
  const bar = arrangement.value.bars.get(lane.layer ?? "");
  if (bar) {
    const moved = draft.value?.ids.has(bar.id) ? draft.value : { start: 0, end: 0 };
    const [from, to] = [Math.max(GUTTER, xOf(bar.start + moved.start)), xOf(bar.end + moved.end)];
    if (to > from) fill(pen, ink.raised, from, top, Math.min(to - from, size.value.width), lane.height);
  }
  fill(pen, ink.line, GUTTER, top + lane.height - 1, size.value.width, 1);
  if (!lane.keys.length) write(pen, ink.faint, "Double-click to add a key", GUTTER + 18, top + lane.height / 2);
  const keys = shownKeys(lane);
  const axes = keys[0]?.length ?? 0;
  const colorOf = (axis: number): string => (axes > 1 ? AXIS_COLORS[axis] : undefined) ?? ink.text;
  for (let axis = axes - 1; lane.range && axis >= 0; axis--) {
    const points = keys.flatMap((each) => each[axis] ?? []);
    paintCurve(pen, lane, points, colorOf(axis));
  }
  keys.forEach((points, at) => {
    const isPicked = !!points[0] && pickedKeys.value.has(keyName(lane, points[0].index));
    for (const point of [...points].reverse()) {
      diamond(pen, isPicked ? ink.accent : colorOf(point.axis), point, KEY_RADIUS + (isPicked ? 1 : 0));
      if (!lane.range) paintValue(pen, point, keys[at + 1]?.[0]?.x ?? size.value.width);
    }
  });
}

export function paintLanes(pen: Pen): void {
  for (const lane of visibleLanes()) paintLane(pen, lane);
  pen.strokeStyle = theme().accent;
  for (const { x, y, which, from, to } of handles.value) {
    const key = which ? to : from;
    pen.do("beginPath");
    pen.do("moveTo", key.x, key.y);
    pen.do("lineTo", x, y);
    pen.do("moveTo", x + 3, y);
    pen.do("arc", x, y, 3, 0, 2 * Math.PI);
    pen.do("stroke");
  }
}

export function paintLaneNames(pen: Pen): void {
  const ink = theme();
  for (const lane of visibleLanes()) {
    const top = laneTop(lane);
    write(pen, ink.text, lane.title, 10, top + 9, GUTTER - 14);
    write(pen, ink.dim, lane.id, 10, top + 22, GUTTER - 14);
    if (lane.range) write(pen, ink.faint, lane.range.map(formatNumber).join(" to "), 10, top + 35, GUTTER - 14);
    fill(pen, ink.line, 0, top + lane.height - 1, GUTTER, 1);
  }
}
