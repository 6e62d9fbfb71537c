// Colours, and the few strokes that all of the canvas is made of.
import type { Box } from "../model/view";
import type { Pen } from "./pen";

const NAMES = ["well", "panel", "raised", "line", "strong-line", "text", "bright", "dim", "faint", "accent"] as const;
const MORE = ["accent-wash", "blue", "go", "danger", "font"] as const;

type Theme = Record<(typeof NAMES | typeof MORE)[number], string>;

let read: Theme | undefined;

export function theme(): Theme {
  const of = (name: string): string => getComputedStyle(document.body).getPropertyValue(`--${name}`);
  return (read ??= Object.fromEntries([...NAMES, ...MORE].map((name) => [name, of(name)])) as Theme);
}

export function font(): string {
  return `11px ${theme().font}`;
}

export function cssColor([red = 0, green = 0, blue = 0]: readonly number[], light = 1): string {
  return `rgb(${[red, green, blue].map((part) => Math.round(255 * part * light)).join(" ")})`;
}

export function fill(pen: Pen, color: string, x: number, y: number, width: number, height: number): void {
  pen.fillStyle = color;
  pen.fillRect(x, y, width, height);
}

export function outline(pen: Pen, color: string, { x, y, width, height }: Box, thickness = 1): void {
  fill(pen, color, x, y, width, thickness);
  pen.fillRect(x, y + height - thickness, width, thickness);
  pen.fillRect(x, y, thickness, height);
  pen.fillRect(x + width - thickness, y, thickness, height);
}

export function clipped(pen: Pen, { x, y, width, height }: Box, draw: () => void): void {
  pen.do("save");
  pen.do("beginPath");
  pen.do("rect", x, y, width, height);
  pen.do("clip");
  draw();
  pen.do("restore");
}

const widths = new Map<string, number>();
let measurer: OffscreenCanvasRenderingContext2D | undefined;
const MOST_WIDTHS = 20000;
const LONGEST_TEXT = 200;

export function widthOf(text: string): number {
  if (widths.size > MOST_WIDTHS) widths.clear();
  let width = widths.get(text);
  if (width === undefined) {
    measurer ??= Object.assign(new OffscreenCanvas(1, 1).getContext("2d")!, { font: font() });
    widths.set(text, (width = measurer.measureText(text).width));
  }
  return width;
}

/** One line around `y`, cut short to fit `room`, which costs less than clipping it. */
export function write(pen: Pen, color: string, whole: string, x: number, y: number, room = Infinity): void {
  let text = whole.length > LONGEST_TEXT ? whole.slice(0, LONGEST_TEXT) : whole;
  for (let width; room < Infinity && text && (width = widthOf(text)) > room;) {
    text = text.slice(0, Math.max(0, Math.floor((text.length * room) / width))).replace(/[\ud800-\udbff]$/, "");
  }
  pen.fillStyle = color;
  pen.text(text, Math.round(x), y);
}
