import { Layers, Music, TriangleAlert, Type } from "lucide-preact";
import type { JSX } from "preact";
import { factsOf, secondsOf } from "../media/facts";
import { Picture } from "../media/FileRow";
import { thumbnail } from "../media/thumbnails";
import { has, valueOf } from "../show/entities";
import { fps } from "../show/time";

function Clip({ id }: { id: string }): JSX.Element | null {
  const path = valueOf<string>(id, "clip", "media");
  const facts = path ? factsOf(path) : undefined;
  if (facts?.problem) return <TriangleAlert aria-hidden />;
  if (!facts?.width) return facts ? <Music aria-hidden /> : null;
  // A little way in, as many clips begin in black.
  const first = valueOf<number>(id, "clip", "in") / (facts.rate ?? fps.value);
  const bitmap = thumbnail(path, first + Math.min(((secondsOf(facts) ?? first) - first) / 3, 1));
  return bitmap ? <Picture bitmap={bitmap} /> : null;
}

/** A small sign of what a layer shows. */
export function LayerPicture({ id }: { id: string }): JSX.Element {
  if (has(id, "solid")) {
    const [red, green, blue] = valueOf<number[]>(id, "solid", "color").map((part) => 255 * part);
    return <span class="layer-picture" style={{ background: `rgb(${red} ${green} ${blue})` }} />;
  }
  const Icon = has(id, "text") ? Type : Layers;
  return <span class="layer-picture">{has(id, "clip") ? <Clip id={id} /> : <Icon aria-hidden />}</span>;
}
