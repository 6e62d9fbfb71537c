// Small pictures and waveforms of files. Nothing here waits: what has not come yet is asked for, and `arrivals` grows
// when it does, which runs again the component or the effect that wanted it. Ask only for what can be seen.
import { factsOf } from "./facts";
import { Inquiry } from "./inquiries";

export { arrivals } from "./inquiries";

// As the server cuts a waveform.
const PEAKS_PER_SECOND = 100;
const PEAKS_PER_PART = 30 * PEAKS_PER_SECOND;

const pictures = new Inquiry("thumbnail", 1000, async (reply) => createImageBitmap(await reply.blob()));
const parts = new Inquiry("peaks", 4000, readPart);

/** A view of a whole hour would otherwise go through every peak. */
interface Part {
  peaks: Uint8Array;
  bySecond: Uint8Array;
}

async function readPart(reply: Response): Promise<Part> {
  const peaks = new Uint8Array(await reply.arrayBuffer());
  const bySecond = new Uint8Array(PEAKS_PER_PART / PEAKS_PER_SECOND).map((_, second) =>
    Math.max(...peaks.subarray(second * PEAKS_PER_SECOND, (second + 1) * PEAKS_PER_SECOND)),
  );
  return { peaks, bySecond };
}

/** The frame that shows so far into the file, upright and at most 108 pixels high. Use few distinct times. */
export function thumbnail(path: string, sourceSeconds: number): ImageBitmap | undefined {
  return pictures.want(path, { at: Math.max(sourceSeconds, 0).toFixed(5) });
}

interface Waveform {
  seconds: number;
  /** The loudest sample between two times of the file, from 0 to 1. It is 0 where the sound has not come yet. */
  peak: (fromSeconds: number, toSeconds: number) => number;
}

/** Undefined for a file with no sound. Call it anew for each drawing. */
export function waveform(path: string): Waveform | undefined {
  const seconds = factsOf(path)?.sound?.seconds;
  if (seconds === undefined) return undefined;
  let [heldPart, held]: [number, Part | undefined] = [-1, undefined];
  function peak(fromSeconds: number, toSeconds: number): number {
    const first = Math.max(Math.floor(Math.min(fromSeconds, toSeconds) * PEAKS_PER_SECOND), 0);
    const last = Math.max(Math.ceil(Math.max(fromSeconds, toSeconds) * PEAKS_PER_SECOND), first + 1);
    const end = Math.min(last, Math.ceil((seconds ?? 0) * PEAKS_PER_SECOND));
    let loudest = 0;
    for (let at = first; at < end;) {
      const part = Math.floor(at / PEAKS_PER_PART);
      if (part !== heldPart) [heldPart, held] = [part, parts.want(path, { part })];
      const place = at % PEAKS_PER_PART;
      const whole = place % PEAKS_PER_SECOND === 0 && end - at >= PEAKS_PER_SECOND;
      loudest = Math.max(loudest, (whole ? held?.bySecond[place / PEAKS_PER_SECOND] : held?.peaks[place]) ?? 0);
      at += whole ? PEAKS_PER_SECOND : 1;
    }
    return loudest / 255;
  }
  return { seconds, peak };
}
