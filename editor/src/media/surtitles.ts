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
import { subtitlesOf, titlesOfScript, type Subtitle } from "./titles";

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

/** At their own times, counted from the playhead. */
async function addTimed(name: string, titles: readonly Subtitle[]): Promise<string[] | undefined> {
  const { frame, track, line } = await placeOverPlayhead(Infinity);
  const taken = new Set<string>();
  const layers = titles.map(({ text, ...seconds }, at) => {
    const [start, end] = [Math.round(seconds.start * fps.peek()), Math.round(seconds.end * fps.peek())];
    const layer = { ...onLine(line), track, start: frame + start, duration: Math.max(1, end - start), label: text };
    return [freeId(`${name} ${at + 1}`, taken), titleLayer(text, layer)] as const;
  });
  return (await merge(Object.fromEntries(layers))) ? [...taken] : undefined;
}

/** Says whether the files were for it: one alone, so that the notes in a folder of media do not become titles. */
export async function takeSurtitles([file, ...others]: readonly File[]): Promise<boolean> {
  if (!file || others.length || !/\.(txt|srt|vtt)$/i.test(file.name)) return false;
  const [name, text, isScript] = [stemOf(file.name), await textOf(file), /\.txt$/i.test(file.name)];
  const [cued, timed] = isScript ? [titlesOfScript(text), []] : [[], subtitlesOf(text, file.name)];
  if (!cued.length && !timed.length) {
    notify(`${file.name} has no titles in it`, "error");
    return true;
  }
  const layers = await (isScript ? addCued(name, cued) : addTimed(name, timed));
  if (!layers) return true;
  select(layers);
  notify(`Added ${counted(layers.length, "title")}. They are selected, so Properties styles them all`);
  return true;
}
