// Colours, and the few strokes that all of the canvas is made of.
import type { Box } from "../model/view";

export type Pen = CanvasRenderingContext2D;

const NAMES = ["well", "panel", "raised", "line", "strong-line", "text", "bright", "dim", "faint", "accent"] as const;
const MORE = ["accent-wash", "blue", "go", "danger", "font"] as const;

type Theme = Record<(typeof NAMES | typeof MORE)[number], string>;

let read: Theme | undefined;

export function theme(): Theme {
  const of = (name: string): string => getComputedStyle(document.body).getPropertyValue(`--${name}`);
  return (read ??= Object.fromEntries([...NAMES, ...MORE].map((name) => [name, of(name)])) as Theme);
}

/** Gives the canvas that size in CSS pixels, at the display's density. Null if it has none. */
export function penFor(canvas: HTMLCanvasElement, size: { width: number; height: number }): Pen | null {
  const [width, height] = [size.width, size.height].map((side) => Math.round(side * devicePixelRatio));
  if (!width || !height) return null;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d", { alpha: false });
  pen?.setTransform(width / size.width, 0, 0, height / size.height, 0, 0);
  return pen && Object.assign(pen, { font: `11px ${theme().font}`, textBaseline: "middle" });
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
  pen.save();
  pen.beginPath();
  pen.rect(x, y, width, height);
  pen.clip();
  draw();
  pen.restore();
}

const widths = new Map<string, number>();
const MOST_WIDTHS = 20000;
const LONGEST_TEXT = 200;

export function widthOf(pen: Pen, text: string): number {
  if (widths.size > MOST_WIDTHS) widths.clear();
  let width = widths.get(text);
  if (width === undefined) widths.set(text, (width = pen.measureText(text).width));
  return width;
}

/** One line around `y`, cut short to fit `room`, which costs less than clipping it. */
export function write(pen: Pen, color: string, whole: string, x: number, y: number, room = Infinity): void {
  let text = whole.length > LONGEST_TEXT ? whole.slice(0, LONGEST_TEXT) : whole;
  for (let width; room < Infinity && text && (width = widthOf(pen, text)) > room;) {
    text = text.slice(0, Math.max(0, Math.floor((text.length * room) / width))).replace(/[\ud800-\udbff]$/, "");
  }
  pen.fillStyle = color;
  pen.fillText(text, Math.round(x), y);
}
