// The worker that draws a pen's strokes on a canvas.
import { STEPS, type Pen, type PLAIN_CALLS } from "./pen";

interface Sheet {
  width: number;
  height: number;
  density: number;
  font: string;
  numbers: Float64Array;
  texts: string[];
  stripes: Uint32Array<ArrayBuffer>[];
  /** Each is a place among the pictures that the worker has been sent. */
  pictures: number[];
  newPictures: ImageBitmap[];
  /** The pictures that it has are dropped first. */
  afresh: boolean;
}

const MOST_PICTURES = 1000;

/** Its text is the worker's script, so it can use nothing from outside itself. */
function work(steps: typeof STEPS): void {
  let canvas: OffscreenCanvas;
  let kept: ImageBitmap[] = [];
  let newest: Sheet | undefined;
  const line = new OffscreenCanvas(1, 1);

  function stretch(
    pen: OffscreenCanvasRenderingContext2D,
    pixels: Uint32Array<ArrayBuffer>,
    [x = 0, y = 0, height = 0]: number[],
  ): void {
    if (line.width < pixels.length) line.width = pixels.length;
    line.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), pixels.length), 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(line, 0, 0, pixels.length, 1, x, y, pixels.length, height);
    pen.imageSmoothingEnabled = true;
  }

  function draw(sheet: Sheet): void {
    const [width, height] = [Math.round(sheet.width * sheet.density), Math.round(sheet.height * sheet.density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) return;
    pen.setTransform(width / sheet.width, 0, 0, height / sheet.height, 0, 0);
    Object.assign(pen, { font: sheet.font, textBaseline: "middle" });
    const calls = pen as unknown as Record<(typeof PLAIN_CALLS)[number], (...numbers: number[]) => void>;
    const next = { text: 0, picture: 0, stripe: 0 };
    for (let at = 0; at < sheet.numbers.length;) {
      const step = steps[sheet.numbers[at++]!]!;
      const count = sheet.numbers[at++]!;
      const numbers = [...sheet.numbers.subarray(at, (at += count))];
      if (step === "fillStyle" || step === "strokeStyle") pen[step] = sheet.texts[next.text++]!;
      else if (step === "text") pen.fillText(sheet.texts[next.text++]!, numbers[0]!, numbers[1]!);
      else if (step === "stripe") stretch(pen, sheet.stripes[next.stripe++]!, numbers);
      else if (step !== "picture") calls[step](...numbers);
      else {
        const picture = kept[sheet.pictures[next.picture++]!]!;
        const [left, across, ...box] = numbers as [number, number, number, number, number, number];
        pen.drawImage(picture, left, 0, across, picture.height, ...box);
      }
    }
  }

  onmessage = ({ data }: MessageEvent<OffscreenCanvas | Sheet>) => {
    if (data instanceof OffscreenCanvas) {
      canvas = data;
      return;
    }
    kept = (data.afresh ? [] : kept).concat(data.newPictures);
    // Only the newest is drawn, so the canvas never falls behind.
    if (!newest) {
      requestAnimationFrame(() => {
        const sheet = newest!;
        newest = undefined;
        draw(sheet);
      });
    }
    newest = data;
  };
}

let script: string | undefined;

export class Easel {
  private readonly worker: Worker;
  private readonly sent = new Map<ImageBitmap, number>();

  /** Nothing else can draw on the canvas from now on. */
  constructor(canvas: HTMLCanvasElement) {
    script ??= URL.createObjectURL(
      new Blob([`(${String(work)})(${JSON.stringify(STEPS)})`], { type: "text/javascript" }),
    );
    const offscreen = canvas.transferControlToOffscreen();
    this.worker = new Worker(script);
    this.worker.postMessage(offscreen, [offscreen]);
  }

  /** The size is in CSS pixels. */
  show(pen: Pen, size: { width: number; height: number }, font: string): void {
    const afresh = this.sent.size > MOST_PICTURES;
    if (afresh) this.sent.clear();
    const newPictures = [...new Set(pen.pictures)].filter((picture) => !this.sent.has(picture));
    for (const picture of newPictures) this.sent.set(picture, this.sent.size);
    const pictures = pen.pictures.map((picture) => this.sent.get(picture) ?? 0);
    const { texts, stripes } = pen;
    const numbers = new Float64Array(pen.numbers);
    const sheet: Sheet = {
      ...size,
      density: devicePixelRatio,
      font,
      numbers,
      texts,
      stripes,
      pictures,
      newPictures,
      afresh,
    };
    this.worker.postMessage(sheet, [numbers.buffer]);
  }

  close(): void {
    this.worker.terminate();
  }
}
