// Thumbnails and waveforms inside the layers of clips.
import { computed } from "@preact/signals";
import { factsOf } from "../../media/facts";
import { fileAt, isMissing } from "../../media/files";
import { arrivals, thumbnail, waveform } from "../../media/thumbnails";
import { staleBakes } from "../../physics/bakes";
import { valueOf } from "../../show/entities";
import type { Bar } from "../model/arrangement";
import { sourceSeconds, type ClipPath } from "../model/spans";
import { scale, xOf, type Box } from "../model/view";
import type { Pen } from "./pen";

const NARROWEST_WITH_BOTH = 80;
const FINEST_SECONDS = 1 / 32;

function pathOf({ entity }: Bar): string {
  return valueOf<string>(entity, "clip", "media");
}

/** Why a clip shows nothing, or a bake is wrong. There is no problem yet with a file that is still being read. */
export function problemOf(bar: Bar): string | undefined {
  if (staleBakes.value.has(bar.id)) return "Stale: bake again";
  if (!bar.span?.unread) return undefined;
  const path = pathOf(bar);
  const file = fileAt(path);
  if (!path) return "No media";
  if (file && isMissing(file)) return `Missing: ${path}`;
  return file && factsOf(path)?.problem ? `Unreadable: ${path}` : undefined;
}

// Most tiles of a frame ask for the same few pictures.
const asked = computed(() => (void arrivals.value, new Map<string, Map<number, ImageBitmap | undefined>>()));

function pictureAt(path: string, seconds: number): ImageBitmap | undefined {
  let pictures = asked.value.get(path);
  if (!pictures) asked.value.set(path, (pictures = new Map<number, ImageBitmap | undefined>()));
  if (!pictures.has(seconds)) pictures.set(seconds, thumbnail(path, seconds));
  return pictures.get(seconds);
}

/** The file's seconds that pass in a pixel. */
function secondsPerPixel({ stops: [from = 0, to = 0], leg }: ClipPath): number {
  return leg ? (to - from) / leg / scale.value : 0;
}

/** `zero` is where on the canvas the clip has played for no time. */
function paintThumbnails(pen: Pen, path: string, clip: ClipPath, box: Box, zero: number): void {
  const [from = 0, to = 0] = clip.stops;
  const width = Math.max(8, Math.round(box.height * clip.aspect));
  // Times are rounded to a power of two, so that a zoom or a trim needs few new pictures.
  const step = Math.max(FINEST_SECONDS, 2 ** Math.floor(Math.log2(secondsPerPixel(clip) * width)));
  const end = box.x + box.width;
  for (let x = zero + Math.floor((box.x - zero) / width) * width; x < end; x += width) {
    const seconds = Math.min(sourceSeconds(clip, (x + width / 2 - zero) / scale.value), to - 1e-4);
    const picture = pictureAt(path, Math.max(from, Math.floor(seconds / step) * step)) ?? pictureAt(path, from);
    if (!picture) continue;
    const [left, right] = [Math.max(x, box.x), Math.min(x + width, end)];
    const across = picture.width / width;
    pen.picture(picture, (left - x) * across, (right - left) * across, left, box.y, right - left, box.height);
  }
}

function paintWaveform(pen: Pen, path: string, clip: ClipPath, box: Box, zero: number): void {
  const wave = waveform(path);
  const column = clip.kind === "sound" ? 2 : 4;
  const [perFrame, reach] = [scale.value, (secondsPerPixel(clip) * column) / 2];
  if (!wave || !reach) return;
  const [from = 0, to = 0] = clip.stops;
  // A clip that holds its last frame is silent.
  const end = Math.min(box.x + box.width, clip.repeats ? Infinity : zero + clip.leg * perFrame);
  const run = { x: 0, height: 0 };
  const flush = (x: number): unknown =>
    run.height && pen.fillRect(run.x, box.y + box.height - run.height, x - run.x, run.height);
  for (let x = Math.max(box.x, clip.repeats ? -Infinity : zero); x < end; x += column) {
    const seconds = sourceSeconds(clip, (x + column / 2 - zero) / perFrame);
    const peak = wave.peak(Math.max(from, seconds - reach), Math.min(to, seconds + reach));
    // The root lets quiet passages be seen.
    const height = Math.round(Math.sqrt(peak) * box.height);
    if (height === run.height) continue;
    flush(x);
    run.x = x;
    run.height = height;
  }
  flush(Math.round(end));
}

/** `origin` is the frame that the clip's offset counts from. The sound of a picture goes behind its title. */
export function paintMedia(pen: Pen, bar: Bar, head: Box, body: Box, origin: number): void {
  const clip = bar.span?.clip;
  if (!clip) return;
  const zero = Math.round(xOf(origin - valueOf<number>(bar.entity, "clip", "offset")));
  const isSound = clip.kind === "sound";
  if (!isSound) paintThumbnails(pen, pathOf(bar), clip, body, zero);
  pen.fillStyle = isSound ? "#7fcfa0" : "#ffffff38";
  if (clip.sound && (isSound || head.width >= NARROWEST_WITH_BOTH))
    paintWaveform(pen, pathOf(bar), clip, isSound ? body : head, zero);
}
