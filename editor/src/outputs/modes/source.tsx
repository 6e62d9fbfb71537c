import type { JSX } from "preact";
import { toParts, toPixels, type Rect } from "../../mapping/geometry";
import type { Rig } from "../../mapping/handles";
import { RectFields } from "../../mapping/parts";
import { boxesOf, movedRect, rectGrips, snapToRects, withPart } from "../../mapping/rects";
import type { Size } from "../../show/views";
import { clamp } from "../../ui/numbers";
import { sizeOf, surfacePatch, type Surface } from "../surface";
import { changeSurface, Reset, type Mode } from "./mode";

const NAME = "Source region";

function rectOf({ region: [x, y, width, height], source }: Surface): Rect {
  return [...toPixels([x, y], sizeOf(source)), ...toPixels([width, height], sizeOf(source))];
}

// A region that is moved stops at the source's edge, and one that is resized is cut off there.
function regionOf([x, y, width, height]: Rect, size: Size, keepsSize: boolean): { region: Rect } {
  const span = (start: number, length: number, most: number): readonly [number, number] => {
    const from = clamp(start, 0, Math.max(0, most - (keepsSize ? length : 1)));
    return [from, clamp(keepsSize ? length : start + length - from, 1, most - from)];
  };
  const [across, down] = [span(x, width, size[0]), span(y, height, size[1])];
  return { region: [...toParts([across[0], down[0]], size), ...toParts([across[1], down[1]], size)] };
}

function rig(surface: Surface): Rig {
  const [rect, size] = [rectOf(surface), sizeOf(surface.source)];
  const handles = [
    { name: NAME, at: [rect[0], rect[1]] as const, box: rect, class: "spotlit" },
    ...rectGrips(NAME, rect),
  ];
  return {
    handles,
    move: (to) => surfacePatch(surface, regionOf(movedRect(NAME, rect, to), size, to.has(NAME))),
    snap: (names, by, reach) => snapToRects(boxesOf(handles, names), [[0, 0, size[0] / 2, size[1] / 2]], by, reach),
  };
}

function setPart(part: number, value: number, group?: string): Promise<boolean> {
  return changeSurface((now) => regionOf(withPart(rectOf(now), part, value), sizeOf(now.source), false), group);
}

function Bar({ surface }: { surface: Surface }): JSX.Element {
  return (
    <>
      <RectFields rect={rectOf(surface)} onCommit={setPart} />
      <span class="unit">px</span>
      <Reset what="region" surface={surface} fields={() => ({ region: null })} />
    </>
  );
}

export const sourceMode: Mode = {
  hint: "This is the source, in its own pixels. Frame the part that the surface shows.",
  field: "region",
  rig,
  Bar,
};
