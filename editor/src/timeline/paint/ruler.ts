// The ruler, and the breaks and cues under it.
import { timecode, timecodeRate } from "../../show/time";
import { selected } from "../model/arrangement";
import { flags } from "../model/shapes";
import { GUTTER, HEAD, MARK_ROW, MARK_TOPS, range, RULER, scale, SCROLLBAR, size, visible, xOf } from "../model/view";
import { fill, outline, theme, write } from "./ink";
import type { Pen } from "./pen";

const LABEL_PIXELS = 84;
const TICK_PIXELS = 7;
const SECONDS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600];

/** Frames between two labels, and between two ticks. */
function steps(): [major: number, minor: number] {
  const rate = timecodeRate.value;
  const within = [1, 2, 5, 10, 15].filter((frames) => frames < rate && rate % frames === 0);
  const round = [...within, ...SECONDS.map((seconds) => seconds * rate)];
  let major = round.find((frames) => frames * scale.value >= LABEL_PIXELS) ?? 3600 * rate;
  while (major * scale.value < LABEL_PIXELS) major *= 2;
  return [major, round.find((frames) => major % frames === 0 && frames * scale.value >= TICK_PIXELS) ?? major];
}

export function paintRuler(pen: Pen): void {
  const [major, minor] = steps();
  const { start, end } = visible.value;
  const ink = theme();
  fill(pen, ink.panel, GUTTER, 0, size.value.width, HEAD);
  if (range.value) {
    const x = xOf(range.value.start);
    fill(pen, `${ink.blue}55`, x, 0, xOf(range.value.end) - x, RULER);
  }
  for (let frame = Math.floor(start / major) * major; frame < end; frame += minor) {
    const [x, height] = [Math.round(xOf(frame)), frame % major ? 3 : RULER - 4];
    fill(pen, ink["strong-line"], x, RULER - height, 1, height);
    if (frame % major === 0) write(pen, ink.dim, timecode(frame), x + 5, 9);
  }
  for (const y of [RULER, HEAD]) fill(pen, ink.line, 0, y - 1, size.value.width, 1);
}

/** Their lines and fades go down through the tracks. */
export function paintMarks(pen: Pen): void {
  const ink = theme();
  const bottom = size.value.height - SCROLLBAR;
  const lastLine = { break: -Infinity, cue: -Infinity };
  for (const { mark, fadeX, ...box } of flags.value) {
    const isSelected = selected.value.has(mark.id);
    const color = mark.kind === "break" ? ink.go : ink.blue;
    const x = Math.round(xOf(mark.frame));
    if (x - lastLine[mark.kind] < 2 && !isSelected) continue;
    lastLine[mark.kind] = x;
    if (fadeX - x >= 4) {
      pen.fillStyle = `${color}66`;
      pen.do("beginPath");
      pen.do("moveTo", x, box.y + box.height);
      pen.do("lineTo", fadeX, box.y);
      pen.do("lineTo", fadeX, box.y + box.height);
      pen.do("fill");
      fill(pen, `${color}1c`, x, HEAD, fadeX - x, bottom - HEAD);
    }
    const flag = { ...box, x: Math.round(box.x), width: Math.round(box.width) };
    fill(pen, `${color}38`, flag.x, flag.y, flag.width, flag.height);
    if (mark.kind === "break" || isSelected) fill(pen, isSelected ? ink.accent : color, x, box.y, 1, bottom - box.y);
    fill(pen, color, x, box.y, 2, box.height);
    if (flag.width > 16)
      write(pen, ink.bright, mark.title, flag.x + 6, MARK_TOPS[mark.kind] + MARK_ROW / 2, flag.width - 8);
    if (isSelected) outline(pen, ink.accent, flag);
  }
}
