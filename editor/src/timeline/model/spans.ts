// What only the server knows of layers: the lengths that they leave out, and how clips run through their files.
import { signal } from "@preact/signals";
import { apiGet } from "../../link/http";
import { clamp } from "../../ui/numbers";

/** The clip goes from each of `stops`, in the file's seconds, to the next in `leg` frames; then again, or it stays. */
export interface ClipPath {
  kind: "video" | "still" | "sequence" | "sound";
  sound: boolean;
  aspect: number;
  stops: readonly number[];
  leg: number;
  repeats: boolean;
}

export interface Span {
  id: string;
  /** Only of a layer that leaves it out. */
  duration?: number;
  /** Its file has not been read yet, or cannot be. */
  unread?: boolean;
  clip?: ClipPath;
}

/** Grows whenever a span has changed. It is 0 until the server has been asked. */
export const spansRevision = signal(0);

const spans = new Map<string, Span>();
const buckets: (readonly Span[])[] = [];
let known = "";
let asking = Promise.resolve();

export function spanOf(id: string): Span | undefined {
  return spans.get(id);
}

async function ask(): Promise<void> {
  const reply = await apiGet<{ known: string; buckets: (Span[] | null)[] }>("editor/spans", { known });
  if (reply.known === known) return;
  known = reply.known;
  reply.buckets.forEach((fresh, at) => {
    if (!fresh) return;
    for (const { id } of buckets[at] ?? []) spans.delete(id);
    for (const span of fresh) spans.set(span.id, span);
    buckets[at] = fresh;
  });
  spansRevision.value++;
}

/** Resolves once the spans are as new as the call. After a failure they stay as they were. */
export function refreshSpans(): Promise<void> {
  return (asking = asking.then(ask).catch(() => undefined));
}

/** Where in its file a clip is, once it has played for so many frames. */
export function sourceSeconds({ stops, leg, repeats }: ClipPath, played: number): number {
  const legs = stops.length - 1;
  const gone = leg ? played / leg : 0;
  const at = repeats ? gone - legs * Math.floor(gone / legs) : clamp(gone, 0, legs);
  const index = Math.min(Math.floor(at), legs - 1);
  const from = stops[index] ?? 0;
  return from + ((stops[index + 1] ?? 0) - from) * (at - index);
}
