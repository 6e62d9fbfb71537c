import { PenTool, SquarePlus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Locate } from "../../mapping/Board";
import { framing } from "../../mapping/framing";
import { between, minus, path, toParts, toPixels, whole, type Point } from "../../mapping/geometry";
import { isPicked, pick, pressHandles, type Rig } from "../../mapping/handles";
import { NumberField } from "../../mapping/parts";
import { Button } from "../../ui/Button";
import { Checkbox } from "../../ui/Choices";
import { surfacePatch, type Mask, type Surface } from "../surface";
import {
  addBoxMask,
  changeMasks,
  finishSketch,
  insertPoint,
  pickedMasks,
  pointName,
  pointNames,
  sketch,
} from "./masking";
import { Outline, PositionFields, type Mode } from "./mode";

/** In CSS pixels. */
const MARK_RADIUS = 5;

function InsertMark({ at, mask, after }: { at: Point; mask: number; after: number }): JSX.Element {
  const label = `Insert a point after ${pointName(mask, after).toLowerCase()}`;
  return (
    <circle
      class="mask-insert"
      role="button"
      aria-label={label}
      cx={at[0]}
      cy={at[1]}
      r={MARK_RADIUS / framing().scale}
      onPointerDown={(press) => press.stopPropagation()}
      onClick={() => void insertPoint(mask, after)}
    >
      <title>{label}</title>
    </circle>
  );
}

function Polygon({ mask, index, at }: { mask: Mask; index: number; at: (name: string) => Point }): JSX.Element {
  const names = pointNames(mask, index);
  const points = names.map(at);
  const picked = names.some(isPicked);
  return (
    <>
      <polygon
        class={`mask ${picked ? "picked" : ""}`}
        points={path(points)}
        onPointerDown={(press) => pressHandles(press, names)}
      />
      {picked &&
        points.map((point, after) => (
          <InsertMark
            key={after}
            at={between(point, points[after + 1] ?? points[0] ?? point)}
            mask={index}
            after={after}
          />
        ))}
    </>
  );
}

function Sketch({ points }: { points: readonly Point[] }): JSX.Element {
  return (
    <>
      <polyline class="picked" points={path(points)} />
      {points.map(([x, y], at) => (
        <circle key={at} class="picked" cx={x} cy={y} r={((at ? 0.5 : 1.5) * MARK_RADIUS) / framing().scale} />
      ))}
    </>
  );
}

function rig(surface: Surface): Rig {
  const { masks, shape } = surface;
  const drawn = sketch.value;
  return {
    handles: (drawn ? [] : masks).flatMap(({ points }, index) =>
      points.map((point, at) => ({ name: pointName(index, at), at: toPixels(point, shape.size) })),
    ),
    move(to) {
      const moved = (index: number) => (point: Point, at: number) => {
        const pixel = to.get(pointName(index, at));
        return pixel ? toParts(pixel, shape.size) : point;
      };
      return surfacePatch(surface, {
        masks: masks.map((mask, index) => ({ ...mask, points: mask.points.map(moved(index)) })),
      });
    },
    draw: (at) => (
      <>
        <Outline surface={surface} faint />
        {drawn ? (
          <Sketch points={drawn} />
        ) : (
          masks.map((mask, index) => <Polygon key={index} mask={mask} index={index} at={at} />)
        )}
      </>
    ),
  };
}

/** A click while a mask is being drawn adds a point, or on the first one closes it. */
export function pressWhileSketching(press: PointerEvent, locate: Locate): void {
  const [points, pixel] = [sketch.peek() ?? [], locate(press)];
  const closes = points[0] && Math.hypot(...minus(pixel, points[0])) * framing().scale < 2 * MARK_RADIUS;
  if (closes) finishSketch();
  else sketch.value = [...points, whole(pixel)];
}

function toggleSketch(): void {
  pick([]);
  sketch.value = sketch.peek() ? undefined : [];
}

function Bar({ surface }: { surface: Surface }): JSX.Element {
  useEffect(() => () => (sketch.value = undefined), [surface.id]);
  const indices = pickedMasks();
  const first = surface.masks[indices[0] ?? -1];
  const set = (fields: Partial<Mask>, group?: string): unknown =>
    changeMasks(indices, (mask) => ({ ...mask, ...fields }), group);
  function remove(): void {
    void changeMasks(indices, () => undefined);
    pick([]);
  }
  return (
    <>
      <PositionFields />
      {first && (
        <span class="line map-counts">
          <NumberField
            label="Feather"
            unit="px"
            min={0}
            value={first.feather ?? 0}
            onCommit={(feather, group) => set({ feather }, group)}
          />
          <Checkbox label="Invert" checked={first.invert === true} onChange={(invert) => set({ invert })} />
          <Button icon={Trash2} label="Delete the mask" onClick={remove} />
        </span>
      )}
      <span class="line map-last">
        <Button
          icon={PenTool}
          showLabel
          label="Draw"
          tip="Draw a mask, point by point"
          pressed={!!sketch.value}
          onClick={toggleSketch}
        />
        <Button icon={SquarePlus} showLabel label="Add mask" onClick={addBoxMask} />
      </span>
    </>
  );
}

export const masksMode: Mode = {
  hint: "A mask hides what is inside it. The dot on a side inserts a point, and Delete removes one.",
  field: "masks",
  rig,
  Bar,
};
