// The whole canvas, painted again on the next frame whenever something that it read has changed.
import { effect } from "@preact/signals";
import { clamp } from "../../ui/numbers";
import { marquee, readout, snapLine } from "../model/shapes";
import { GUTTER, HEAD, MARK_ROW, MARK_TOPS, panes, range, RULER, SCROLLBAR } from "../model/view";
import { scrollbars, size, xOf, type Box, type Pane } from "../model/view";
import { Easel } from "./easel";
import { clipped, fill, font, outline, theme, widthOf, write } from "./ink";
import { Pen } from "./pen";
import { paintLaneNames, paintLanes } from "./lanes";
import { paintMarks, paintRuler } from "./ruler";
import { paintGround, paintTrackNames, paintTracks } from "./tracks";

function boxOfPane({ top, height }: Pane): Box {
  return { x: 0, y: top, width: size.value.width, height };
}

function paintGutter(pen: Pen): void {
  const ink = theme();
  const { tracks, lanes } = panes.value;
  fill(pen, ink.panel, 0, 0, GUTTER, size.value.height);
  fill(pen, ink.line, GUTTER - 1, 0, 1, size.value.height);
  for (const y of [RULER, HEAD]) fill(pen, ink.line, 0, y - 1, GUTTER, 1);
  write(pen, ink.dim, "Breaks", 10, MARK_TOPS.break + MARK_ROW / 2);
  write(pen, ink.dim, "Cues", 10, MARK_TOPS.cue + MARK_ROW / 2);
  clipped(pen, boxOfPane(tracks), () => paintTrackNames(pen));
  clipped(pen, boxOfPane(lanes), () => paintLaneNames(pen));
  if (lanes.height) fill(pen, ink["strong-line"], 0, lanes.top - 1, size.value.width, 1);
}

function paintGestures(pen: Pen): void {
  const ink = theme();
  const { width, height } = size.value;
  if (snapLine.value !== undefined) fill(pen, ink.bright, Math.round(xOf(snapLine.value)), 0, 1, height);
  const box = marquee.value;
  if (box) {
    fill(pen, ink["accent-wash"], box.x, box.y, box.width, box.height);
    outline(pen, ink.accent, box);
  }
  if (!readout.value) return;
  const wide = widthOf(readout.value.text) + 12;
  const [x, y] = [clamp(readout.value.x + 12, GUTTER, width - wide), clamp(readout.value.y - 30, 0, height - 20)];
  fill(pen, ink.well, x, y, wide, 18);
  outline(pen, ink["strong-line"], { x, y, width: wide, height: 18 });
  write(pen, ink.bright, readout.value.text, x + 6, y + 9);
}

function paint(pen: Pen): void {
  const ink = theme();
  const { width, height } = size.value;
  const { tracks, lanes } = panes.value;
  paintGround(pen, lanes.top, lanes.height);
  clipped(pen, boxOfPane(tracks), () => paintTracks(pen));
  clipped(pen, boxOfPane(lanes), () => paintLanes(pen));
  paintRuler(pen);
  if (range.value) {
    const [from, to] = [clamp(xOf(range.value.start), 0, width), clamp(xOf(range.value.end), 0, width)];
    fill(pen, `${ink.blue}22`, from, HEAD, to - from, height);
  }
  paintMarks(pen);
  paintGestures(pen);
  paintGutter(pen);
  fill(pen, ink.panel, GUTTER, height - SCROLLBAR, width, SCROLLBAR);
  for (const { thumb } of scrollbars.value) {
    fill(pen, ink["strong-line"], thumb.x + 2, thumb.y + 2, thumb.width - 4, thumb.height - 4);
  }
}

/** Returns the function that stops it. */
export function keepPainted(canvas: HTMLCanvasElement): () => void {
  const easel = new Easel(canvas);
  let request = 0;
  let forget: (() => void) | undefined;
  function repaint(): void {
    let painted = false;
    forget?.();
    forget = effect(() => {
      const pen = !painted && size.value.width > 0 && size.value.height > 0 && new Pen();
      if (painted) request = requestAnimationFrame(repaint);
      painted = true;
      if (!pen) return;
      paint(pen);
      easel.show(pen, size.value, font());
    });
  }
  repaint();
  return () => {
    cancelAnimationFrame(request);
    forget?.();
    easel.close();
  };
}
