import { Layers, Type } from "lucide-preact";
import type { JSX } from "preact";
import { has, valueOf } from "../show/entities";

/** A small sign of what a layer shows. */
export function LayerPicture({ id }: { id: string }): JSX.Element {
  if (has(id, "solid")) {
    const [red, green, blue] = valueOf<number[]>(id, "solid", "color").map((part) => 255 * part);
    return <span class="layer-picture" style={{ background: `rgb(${red} ${green} ${blue})` }} />;
  }
  const Icon = has(id, "text") ? Type : Layers;
  return (
    <span class="layer-picture">
      <Icon aria-hidden />
    </span>
  );
}
