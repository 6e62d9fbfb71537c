// Dragging keys and their handles.
import { batch } from "@preact/signals";
import { Gesture } from "../../show/edits";
import { hush } from "../../show/entities";
import { isAdding } from "../../show/selection";
import { timecode } from "../../show/time";
import { formatNumber } from "../../ui/NumberInput";
import { clamp } from "../../ui/numbers";
import { patchOfLanes, raised, rekey, withEase, type Rekeyed } from "../actions/keys";
import { bezierOf } from "../model/eases";
import { draftLanes, keyName, lanes, numbersOf, pickedByLane, pickedKeys, pickKeys } from "../model/lanes";
import { readout, type Handle, type KeyPoint } from "../model/shapes";
import { snapper } from "../model/snapping";
import { valuePerPixel } from "../model/view";
import { follow, type Following, type Step } from "./follow";

// Most drags are meant for only one of time and value.
const DEAD_PIXELS = 4;

function dragOfLanes(change: (step: Step) => Rekeyed): Following {
  const gesture = new Gesture();
  const [before, picked] = [lanes.peek(), pickedKeys.peek()];
  let unhush: (() => void) | undefined;
  const restore = (): void => {
    draftLanes.value = undefined;
    pickKeys(picked);
  };
  return {
    move(step) {
      unhush ??= hush();
      const { lanes: changed, names } = change(step);
      draftLanes.value = before.map((lane) => changed.find(({ top }) => top === lane.top) ?? lane);
      pickKeys(names);
      gesture.update(patchOfLanes(changed));
    },
    async end() {
      const own = draftLanes.peek();
      const applied = await gesture.commit();
      unhush?.();
      if (!applied) batch(restore);
      else if (draftLanes.peek() === own) draftLanes.value = undefined;
    },
    cancel() {
      gesture.cancel();
      unhush?.();
      restore();
    },
  };
}

export function pressKey(press: PointerEvent, { lane, index, axis }: KeyPoint): void {
  const name = keyName(lane, index);
  const wasPicked = pickedKeys.peek().has(name);
  if (!wasPicked) pickKeys([...(isAdding(press) ? pickedKeys.peek() : []), name]);
  const picked = pickedByLane.peek();
  const [frame = 0, value = null] = lane.keys[index] ?? [];
  const snap = snapper();
  follow(press, {
    ...dragOfLanes((step) => {
      const [across, up] = [Math.abs(step.dx), Math.abs(step.dy)];
      const isStill = (way: number, other: number): boolean => way < DEAD_PIXELS || (step.shiftKey && way < other);
      const by = isStill(across, up) ? 0 : snap([lane.origin + frame], step.frames, step);
      const rise = isStill(up, across) ? 0 : -step.dy * valuePerPixel(lane);
      const shown = lane.range
        ? numbersOf(lane, raised(lane, value, rise, axis))
            .map(formatNumber)
            .join(", ")
        : "";
      readout.value = { ...step, text: `${timecode(lane.origin + frame + by)}   ${shown}` };
      return rekey(
        (key, each) =>
          withEase([key[0] + by, each.top === lane.top ? raised(lane, key[1], rise, axis) : key[1]], key[2]),
        picked,
      );
    }),
    click() {
      if (wasPicked) pickKeys(isAdding(press) ? [...pickedKeys.peek()].filter((each) => each !== name) : [name]);
    },
  });
}

export function pressHandle(press: PointerEvent, { lane, index, which, from, to }: Handle): void {
  const [x1 = 0, y1 = 0, x2 = 1, y2 = 1] = bezierOf(lane.keys[index]?.[2]) ?? [];
  const names = [...pickedKeys.peek()];
  const round = (number: number): number => Number(number.toFixed(3));
  const drag = dragOfLanes((step) => {
    const u = round(clamp((step.x - from.x) / (to.x - from.x), 0, 1));
    const v = round(clamp((step.y - from.y) / (to.y - from.y), -10, 10));
    const ease = which ? ([round(x1), round(y1), u, v] as const) : ([u, v, round(x2), round(y2)] as const);
    readout.value = { ...step, text: ease.join(", ") };
    return { ...rekey((key) => withEase(key, ease), [{ lane, indices: new Set([index]) }]), names };
  });
  follow(press, { ...drag, still: true });
}
