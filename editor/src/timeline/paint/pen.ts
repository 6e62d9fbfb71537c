// Strokes are written down here and drawn by a worker, since with no GPU a canvas is filled on the thread that owns it.

/** The calls of a canvas that take only numbers. */
export const PLAIN_CALLS = [
  "fillRect",
  "rect",
  "moveTo",
  "lineTo",
  "bezierCurveTo",
  "arc",
  "beginPath",
  "fill",
  "stroke",
  "clip",
  "save",
  "restore",
] as const;
export const STEPS = [...PLAIN_CALLS, "fillStyle", "strokeStyle", "text", "picture", "stripe"] as const;
type Step = (typeof STEPS)[number];

const CODES = Object.fromEntries(STEPS.map((step, code) => [step, code])) as Record<Step, number>;

export class Pen {
  /** For each step its place in STEPS, how many numbers it has, and those. Each list below is used up in order. */
  numbers: number[] = [];
  texts: string[] = [];
  pictures: ImageBitmap[] = [];
  stripes: Uint32Array<ArrayBuffer>[] = [];
  private color = "";

  do(call: (typeof PLAIN_CALLS)[number], ...numbers: number[]): void {
    this.numbers.push(CODES[call], numbers.length, ...numbers);
    if (call === "restore") this.color = "";
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    this.numbers.push(CODES.fillRect, 4, x, y, width, height);
  }

  set fillStyle(color: string) {
    if (color === this.color) return;
    this.numbers.push(CODES.fillStyle, 0);
    this.texts.push((this.color = color));
  }

  set strokeStyle(color: string) {
    this.numbers.push(CODES.strokeStyle, 0);
    this.texts.push(color);
  }

  text(text: string, x: number, y: number): void {
    this.numbers.push(CODES.text, 2, x, y);
    this.texts.push(text);
  }

  /** The columns `left` to `left + across` of the picture, stretched over a box. */
  picture(
    picture: ImageBitmap,
    left: number,
    across: number,
    x: number,
    y: number,
    width: number,
    height: number,
  ): void {
    this.numbers.push(CODES.picture, 6, left, across, x, y, width, height);
    this.pictures.push(picture);
  }

  /** One line of pixels, stretched downwards. */
  stripe(pixels: Uint32Array<ArrayBuffer>, x: number, y: number, height: number): void {
    this.numbers.push(CODES.stripe, 3, x, y, height);
    this.stripes.push(pixels);
  }

  repeat(earlier: Pen): void {
    this.numbers = this.numbers.concat(earlier.numbers);
    this.texts = this.texts.concat(earlier.texts);
    this.pictures = this.pictures.concat(earlier.pictures);
    this.stripes = this.stripes.concat(earlier.stripes);
    this.color = earlier.color;
  }
}
