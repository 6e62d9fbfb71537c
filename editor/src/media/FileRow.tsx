import {
  Atom,
  Box,
  File,
  FileBraces,
  FileQuestionMark,
  Film,
  Image,
  Images,
  Music,
  Palette,
  Sparkles,
  TriangleAlert,
  Type,
  type LucideIcon,
} from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { extrasLabel, factsOf, formatLabel, secondsOf, type Facts } from "./facts";
import { folderOf, isMissing, nameOf, type FileKind, type ShowFile } from "./files";
import { thumbnail } from "./thumbnails";

export const FILE_ROW_HEIGHT = 54;

const KINDS: Record<FileKind, [icon: LucideIcon, title: string]> = {
  video: [Film, "Video"],
  still: [Image, "Still"],
  sequence: [Images, "Image sequence"],
  sound: [Music, "Sound"],
  model: [Box, "Model"],
  lut: [Palette, "LUT"],
  config: [Palette, "Colour config"],
  shader: [Sparkles, "Shader"],
  font: [Type, "Font"],
  templates: [FileBraces, "Templates"],
  bake: [Atom, "Baked simulation"],
  other: [File, "File"],
};

export function kindTitle(kind: FileKind): string {
  return KINDS[kind][1];
}

export function Picture({ bitmap }: { bitmap: ImageBitmap }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
    canvas.current.getContext("2d")?.drawImage(bitmap, 0, 0);
  }, [bitmap]);
  return <canvas ref={canvas} />;
}

function Poster({ file, facts }: { file: ShowFile; facts?: Facts }): JSX.Element {
  // Many videos begin in black.
  const bitmap = facts?.width ? thumbnail(file.path, Math.min((secondsOf(facts) ?? 0) / 3, 5)) : undefined;
  const Icon = isMissing(file) ? FileQuestionMark : facts?.problem ? TriangleAlert : KINDS[file.kind][0];
  return <div class="poster">{bitmap ? <Picture bitmap={bitmap} /> : <Icon aria-hidden />}</div>;
}

export function FileRow({ file }: { file: ShowFile }): JSX.Element {
  const { path, kind, bytes, users } = file;
  const facts = isMissing(file) ? undefined : factsOf(path);
  const trouble = isMissing(file) ? "Missing" : facts?.problem && `Unreadable: ${facts.problem}`;
  const format = trouble ?? ((facts && formatLabel(facts)) || kindTitle(kind));
  const extras = isMissing(file) ? folderOf(path) : (facts?.warning ?? extrasLabel(facts ?? {}, bytes));
  return (
    <div class={`file-row ${trouble ? "troubled" : ""}`} title={`${path}\n${format}\n${extras}`}>
      <Poster file={file} facts={facts} />
      <div class="grow">
        <div class="line">
          <span class="file-name grow clipped">
            {nameOf(path)}{" "}
            <bdi class="file-folder">{isMissing(file) ? "" : folderOf(path).replace(/^media\//, "")}</bdi>
          </span>
          {users && (
            <span class="uses" title={`Used by ${users.slice(0, 10).join(", ")}`}>
              {users.length}×
            </span>
          )}
        </div>
        <div class="file-format clipped">{format}</div>
        <div class={`clipped ${facts?.warning ? "file-warning" : ""}`}>{extras}</div>
      </div>
    </div>
  );
}
