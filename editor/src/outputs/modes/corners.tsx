import { FlipHorizontal2, FlipVertical2, RotateCwSquare } from "lucide-preact";
import type { JSX } from "preact";
import { cornersOf, path, toParts, toPixels, type Point } from "../../mapping/geometry";
import { isPicked, pickedHandles, pressHandles, type Rig } from "../../mapping/handles";
import { Button } from "../../ui/Button";
import { surfacePatch, type Surface } from "../surface";
import { changeSurface, Outline, PositionFields, Reset, type Mode } from "./mode";

const NAMES = ["Top left corner", "Top right corner", "Bottom right corner", "Bottom left corner"];

function rig(surface: Surface): Rig {
  const { corners, size, warp } = surface.shape;
  const named = corners.map((corner, index) => ({ name: NAMES[index] ?? "", corner }));
  return {
    handles: named.map(({ name, corner }) => ({ name, at: toPixels(corner, size) })),
    move(to) {
      const moved = named.map(({ name, corner }) => {
        const pixel = to.get(name);
        return pixel ? toParts(pixel, size) : corner;
      });
      return surfacePatch(surface, { corners: moved });
    },
    draw: (at) => (
      <>
        {warp.length > 0 && <Outline surface={surface} faint />}
        <polygon points={path(NAMES.map(at))} />
        <polygon class="grabbable" points={path(NAMES.map(at))} onPointerDown={(press) => pressHandles(press, NAMES)} />
      </>
    ),
  };
}

function reset({ shape }: Surface): { corners: Point[] | null } {
  const square = cornersOf([0, 0, 1, 1]);
  const corners = shape.corners.map((corner, at) => (isPicked(NAMES[at] ?? "") ? (square[at] ?? corner) : corner));
  return { corners: pickedHandles().length ? corners : null };
}

function reorder(order: readonly number[]): Promise<boolean> {
  return changeSurface(({ shape }) => ({ corners: order.map((from) => shape.corners[from] ?? null) }));
}

function Bar({ surface }: { surface: Surface }): JSX.Element {
  return (
    <>
      <PositionFields />
      <span class="line">
        <Button icon={FlipHorizontal2} label="Mirror, for rear projection" onClick={() => reorder([1, 0, 3, 2])} />
        <Button icon={FlipVertical2} label="Mirror top to bottom" onClick={() => reorder([3, 2, 1, 0])} />
        <Button icon={RotateCwSquare} label="Turn by a quarter" onClick={() => reorder([1, 2, 3, 0])} />
      </span>
      <Reset what={pickedHandles().length ? "selected" : "corners"} surface={surface} fields={reset} />
    </>
  );
}

export const cornersMode: Mode = {
  hint: "Drag a corner, or the outline. Arrows nudge by a pixel, and Tab goes to the next.",
  field: "corners",
  rig,
  Bar,
};
