// Layers that are too narrow for any detail. There may be thousands in view, so each row's are set in one line of pixels,
// which is then stretched to the row's height.
import { size } from "../model/view";
import { theme } from "./ink";
import type { Pen } from "./pen";

/** An opaque colour as the four bytes of a pixel. */
export function pixelOf(css: string): number {
  const parts = (css.startsWith("#") ? css.match(/\w\w/g)?.map((part) => parseInt(part, 16)) : css.match(/\d+/g)) ?? [];
  return new Uint32Array(Uint8Array.from([...parts.slice(0, 3).map(Number), 255]).buffer)[0] ?? 0;
}

export class Slivers {
  readonly accent = pixelOf(theme().accent);
  readonly danger = pixelOf(theme().danger);
  private readonly pixels = new Uint32Array(Math.ceil(size.value.width));
  private y = 0;
  private from = Infinity;
  private to = 0;

  constructor(
    private readonly pen: Pen,
    private readonly height: number,
  ) {}

  /** Those of one row come together. */
  add(pixel: number, left: number, right: number, y: number): void {
    if (y !== this.y) this.flush();
    const from = Math.max(0, left);
    const to = Math.min(this.pixels.length, right);
    this.y = y;
    this.from = Math.min(this.from, from);
    this.to = Math.max(this.to, to);
    for (let x = from; x < to; x++) this.pixels[x] = pixel;
  }

  flush(): void {
    if (this.to > this.from) {
      this.pen.stripe(this.pixels.slice(this.from, this.to), this.from, this.y, this.height);
      this.pixels.fill(0);
    }
    this.from = Infinity;
    this.to = 0;
  }
}
