// Text layers from a script or a file of subtitles. The file is read here, and is no part of the show afterwards.
import type { JsonObject } from "../link/json";
import { usualRoute } from "../routing/canvases";
import { merge } from "../show/edits";
import { freeId, idsWith, valueOf } from "../show/entities";
import { select } from "../show/selection";
import { fps, timecodeRate } from "../show/time";
import { command, timeline, topZ } from "../show/transport";
import type { Size } from "../show/views";
import { onLine, placeOverPlayhead } from "../timeline/adding";
import { notify } from "../ui/notices";
import { counted } from "../ui/words";
import { stemOf } from "./files";

const TIMES = /^(?:(\d+):)?(\d+):(\d+[.,]\d+)\s*-->\s*(?:(\d+):)?(\d+):(\d+[.,]\d+).*\n([^]+)/m;
const BLANK = "-";
const CUE_LETTERS = [..."STUVWXYZ"];

/** Word processors still write UTF-16 and Windows-1252. */
async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16" : "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function paragraphsOf(text: string): string[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  return lines.join("\n").trim().split(/\n\n+/).filter(Boolean);
}

function titleLayer(text: string, layer: JsonObject): JsonObject {
  const [to, screen] = [usualRoute(), idsWith("screen")[0]];
  const [, height] = to ? valueOf<Size>(to, "routing", "resolution") : valueOf<Size>(screen, "screen", "resolution");
  const size = Math.ceil(height / 18);
  const look = { size, outline: Math.ceil(size / 20), valign: "bottom", box: [0.9, 0.9] };
  return { text: { text, ...look }, layer, route: to && { to } };
}

/** On a timeline of their own, where each waits for GO. */
async function addCued(name: string, titles: readonly string[]): Promise<string[] | undefined> {
  const taken = new Set<string>();
  const [line, duration] = [freeId(name, taken), timecodeRate.peek()];
  const numbers = idsWith("cue").map((id) => valueOf<string>(id, "cue", "number"));
  const letter = CUE_LETTERS.find((each) => !numbers.some((number) => number.startsWith(each))) ?? `${line} `;
  const patch = new Map<string, JsonObject>([[line, { timeline: { z: topZ() + 1 } }]]);
  const layers: string[] = [];
  [...titles, BLANK].forEach((text, at) => {
    const [place, number] = [{ frame: at * duration, timeline: line }, `${letter}${at + 1}`];
    const label = text === BLANK ? "(blank)" : text.replaceAll("\n", " / ");
    patch.set(freeId(`cue ${number}`, taken), { cue: { ...place, number, label }, break: at ? place : undefined });
    if (text === BLANK) return;
    const id = freeId(`${line} ${at + 1}`, taken);
    patch.set(id, titleLayer(text, { timeline: line, start: place.frame, duration, label }));
    layers.push(id);
  });
  if (!(await merge(Object.fromEntries(patch)))) return undefined;
  timeline.value = line;
  void command("seek", 0, line);
  return layers;
}

function frameOf([hours = "0", minutes = "0", seconds = "0"]: (string | undefined)[]): number {
  return Math.round((3600 * Number(hours) + 60 * Number(minutes) + Number(seconds.replace(",", "."))) * fps.peek());
}

/** At their own times, counted from the playhead. */
async function addTimed(name: string, found: readonly RegExpExecArray[]): Promise<string[] | undefined> {
  const { frame, track, line } = await placeOverPlayhead(Infinity);
  const taken = new Set<string>();
  const layers = found.map((parts, at) => {
    const [start, end] = [frameOf(parts.slice(1, 4)), frameOf(parts.slice(4, 7))];
    const text = (parts[7] ?? "").replace(/<\/?[a-z][^>]*>|\{\\[^}]*\}/gi, "");
    const layer = { ...onLine(line), track, start: frame + start, duration: Math.max(1, end - start), label: text };
    return [freeId(`${name} ${at + 1}`, taken), titleLayer(text, layer)] as const;
  });
  return (await merge(Object.fromEntries(layers))) ? [...taken] : undefined;
}

/** Says whether the files were for it: one alone, so that the notes in a folder of media do not become titles. */
export async function takeSurtitles([file, ...others]: readonly File[]): Promise<boolean> {
  if (!file || others.length || !/\.(txt|srt|vtt)$/i.test(file.name)) return false;
  const [name, paragraphs] = [stemOf(file.name), paragraphsOf(await textOf(file))];
  const isScript = /\.txt$/i.test(file.name);
  const titles = paragraphs.length > 1 ? paragraphs : paragraphs.flatMap((each) => each.split("\n"));
  const found = paragraphs.map((each) => TIMES.exec(each)).filter((parts) => parts !== null);
  if (!(isScript ? titles : found).length) {
    notify(`${file.name} has no titles in it`, "error");
    return true;
  }
  const layers = await (isScript ? addCued(name, titles) : addTimed(name, found));
  if (!layers) return true;
  select(layers);
  notify(`Added ${counted(layers.length, "title")}. They are selected, so Properties styles them all`);
  return true;
}
