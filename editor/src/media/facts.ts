// What a file holds, and how that is put to people.
import { apiGet } from "../link/http";
import { fps, minutesAndSeconds } from "../show/time";
import { counted } from "../ui/words";
import { Inquiry } from "./inquiries";

/** Each kind of file has only some of these, and one that cannot be read has only a `problem`. */
export interface Facts {
  problem?: string;
  warning?: string;
  kind?: "video" | "still" | "sequence" | "sound";
  codec?: string;
  /** As it is shown. */
  width?: number;
  height?: number;
  alpha?: boolean;
  frames?: number;
  /** A sequence has neither of these, as it plays at the show's rate. */
  seconds?: number;
  rate?: number;
  variable?: boolean;
  sound?: { channels: number; rate: number; seconds: number };
  triangles?: number;
  uvs?: boolean;
  /** A model's width, height and depth, in the unit that it has by default. */
  metres?: readonly number[];
  points?: number;
  dimensions?: number;
  family?: string;
  templates?: number;
}

const inquiry = new Inquiry("facts", 20000, (reply) => reply.json() as Promise<Facts>);

/** Undefined until they have come, and for a missing file. Whatever read them then runs again. */
export function factsOf(path: string): Facts | undefined {
  return inquiry.want(path);
}

export function fetchFacts(path: string): Promise<Facts> {
  return apiGet<Facts>("editor/facts", { path });
}

export function secondsOf(facts: Facts | undefined): number | undefined {
  return facts?.seconds ?? (facts?.frames && facts.frames / fps.value);
}

export function bytesLabel(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 4);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

export function metresLabel(size: readonly number[]): string {
  return `${size.map((each) => Number(each.toPrecision(3))).join(" × ")} m`;
}

function lengthLabel(seconds: number): string {
  if (seconds < 59.95) return `${Number(seconds.toFixed(seconds < 1 ? 2 : 1))} s`;
  return minutesAndSeconds(Math.round(seconds));
}

/** The picture's, or what stands in its place: such as `hap · 1920×1080 · 25 fps`. */
export function formatLabel(facts: Facts): string {
  const { codec, width, height, rate, triangles, points, family, templates } = facts;
  return joined([
    codec,
    width && `${width}×${height}`,
    rate && `${facts.variable ? "~" : ""}${Number(rate.toFixed(3))} fps`,
    facts.kind === "sequence" && counted(facts.frames ?? 0, "frame"),
    facts.kind === "sound" && facts.sound && `${facts.sound.rate / 1000} kHz`,
    triangles && counted(triangles, "triangle"),
    points && `${facts.dimensions}D LUT of ${counted(points, "point")}`,
    family,
    templates && counted(templates, "template"),
  ]);
}

export function extrasLabel(facts: Facts, bytes: number): string {
  const seconds = secondsOf(facts);
  const channels = facts.sound?.channels;
  return joined([
    seconds && lengthLabel(seconds),
    channels && (["mono", "stereo"][channels - 1] ?? counted(channels, "channel")),
    facts.alpha && "alpha",
    facts.metres && metresLabel(facts.metres),
    facts.uvs === false && "no UVs",
    bytes && bytesLabel(bytes),
  ]);
}

function joined(parts: readonly (string | number | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}
