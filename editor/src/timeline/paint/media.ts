// Thumbnails and waveforms inside the layers of clips.
import { valueOf } from "../../show/entities";
import type { Bar } from "../model/arrangement";
import type { Box } from "../model/view";
import type { Pen } from "./ink";

export function problemOf({ entity, span }: Bar): string | undefined {
  return span?.unread ? `Missing: ${valueOf<string>(entity, "clip", "media")}` : undefined;
}

export function paintMedia(pen: Pen, bar: Bar, body: Box, origin: number): void {
  void [pen, bar, body, origin];
}
