// A drag on the canvas, which scrolls it when the pointer is held beyond an edge.
import { batch } from "@preact/signals";
import { startDrag } from "../../ui/drag";
import { clamp } from "../../ui/numbers";
import { marquee, readout, snapLine } from "../model/shapes";
import { frameAt, GUTTER, heldLanesHeight, left, panes, scale, scrollPane, scrollTo, size } from "../model/view";
import type { Pane, Point } from "../model/view";

export interface Step extends Point {
  /** From the press, with its fraction and whatever has been scrolled. */
  frames: number;
  dx: number;
  dy: number;
  altKey: boolean;
  shiftKey: boolean;
}

export interface Following {
  move(step: Step): void;
  end?(): unknown;
  click?(): unknown;
  cancel?(): void;
  /** The pane that scrolls up and down with it. */
  pane?: Pane["name"];
  /** Nothing scrolls with it. */
  still?: boolean;
}

const EDGE = 8;
const FASTEST_PIXELS = 40;

export function pointOf(event: MouseEvent, canvas = event.currentTarget as Element): Point {
  const { x, y } = canvas.getBoundingClientRect();
  return { x: event.clientX - x, y: event.clientY - y };
}

function beyond(at: number, least: number, most: number): number {
  return clamp((at - clamp(at, least, most)) / 3, -FASTEST_PIXELS, FASTEST_PIXELS);
}

export function follow(press: PointerEvent, drag: Following): void {
  const origin = pointOf(press);
  const pressedFrame = frameAt(origin.x);
  let last: Step | undefined;
  let request = 0;

  function move(step: Omit<Step, "frames">): void {
    last = { ...step, frames: frameAt(step.x) - pressedFrame };
    batch(() => last && drag.move(last));
  }

  function scrollAlong(): void {
    request = requestAnimationFrame(scrollAlong);
    if (!last || drag.still) return;
    const pane = drag.pane && panes.value[drag.pane];
    const dx = beyond(last.x, GUTTER, size.value.width - EDGE);
    const dy = pane ? beyond(last.y, pane.top, pane.top + pane.height) : 0;
    if (dx) scrollTo(left.value + dx / scale.value);
    if (pane && dy) scrollPane(pane, pane.scroll + dy);
    if (dy || frameAt(last.x) - pressedFrame !== last.frames) move(last);
  }

  function finish(how: "end" | "click" | "cancel"): void {
    cancelAnimationFrame(request);
    batch(() => {
      heldLanesHeight.value = marquee.value = readout.value = snapLine.value = undefined;
      drag[how]?.();
    });
  }

  heldLanesHeight.value ??= panes.value.lanes.height;
  scrollAlong();
  startDrag(press, {
    move: ({ altKey, shiftKey }, dx, dy) => move({ x: origin.x + dx, y: origin.y + dy, dx, dy, altKey, shiftKey }),
    end: () => finish("end"),
    click: () => finish("click"),
    cancel: () => finish("cancel"),
  });
}
