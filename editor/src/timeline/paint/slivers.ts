// Layers that are too narrow for any detail. There may be thousands in view, so each row's are set in one line of pixels,
// which is then stretched to the row's height.
import { size } from "../model/view";
import { theme, type Pen } from "./ink";

/** An opaque colour as the four bytes of a pixel. */
export function pixelOf(css: string): number {
  const parts = (css.startsWith("#") ? css.match(/\w\w/g)?.map((part) => parseInt(part, 16)) : css.match(/\d+/g)) ?? [];
  return new Uint32Array(Uint8Array.from([...parts.slice(0, 3).map(Number), 255]).buffer)[0] ?? 0;
}

const MOST_LINES = 32;
const sheet = document.createElement("canvas");
let image = new ImageData(1, MOST_LINES);

export class Slivers {
  readonly accent = pixelOf(theme().accent);
  readonly danger = pixelOf(theme().danger);
  private lines: { y: number; from: number; to: number }[] = [];
  private readonly pixels: Uint32Array;

  constructor(
    private readonly pen: Pen,
    private readonly height: number,
  ) {
    const width = Math.ceil(size.value.width);
    if (image.width !== width) {
      image = new ImageData(width, MOST_LINES);
      Object.assign(sheet, { width, height: MOST_LINES });
    }
    this.pixels = new Uint32Array(image.data.buffer);
  }

  /** Those of one row come together. */
  add(pixel: number, left: number, right: number, y: number): void {
    const [from, to] = [Math.max(0, left), Math.min(image.width, right)];
    let line = this.lines[this.lines.length - 1];
    if (line?.y !== y) {
      if (this.lines.length === MOST_LINES) this.flush();
      this.pixels.fill(0, this.lines.length * image.width, (this.lines.length + 1) * image.width);
      this.lines.push((line = { y, from, to }));
    }
    line.from = Math.min(line.from, from);
    line.to = Math.max(line.to, to);
    const first = (this.lines.length - 1) * image.width;
    for (let x = from; x < to; x++) this.pixels[first + x] = pixel;
  }

  flush(): void {
    if (!this.lines.length) return;
    sheet.getContext("2d")?.putImageData(image, 0, 0);
    this.pen.imageSmoothingEnabled = false;
    this.lines.forEach(({ y, from, to }, at) => {
      if (to > from) this.pen.drawImage(sheet, from, at, to - from, 1, from, y, to - from, this.height);
    });
    this.pen.imageSmoothingEnabled = true;
    this.lines = [];
  }
}
