import { isAdding } from "../show/selection";
import "./mapping.css";
import { useSignal } from "@preact/signals";
import { Scan, ZoomIn, ZoomOut } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "../show/views";
import { Button } from "../ui/Button";
import { startDrag } from "../ui/drag";
import { useSize } from "../ui/size";
import { board } from "./commands";
import { centreOn, extent, fit, framing, zoom } from "./framing";
import { contains, minus, placed, plus, rectAround, times, type Point, type Rect } from "./geometry";
import { HandleLayer } from "./HandleLayer";
import { allHandles, pick, pickAlso, source, type RigSource } from "./handles";

/** Gives the board's pixel under the pointer. */
export type Locate = (event: MouseEvent) => Point;

interface BoardProps {
  /** What is shown. For another, the view is fitted again. */
  subject: string;
  size: Size;
  /** For another, no handle is picked. So keep it the same from one drawing to the next. */
  rig?: RigSource;
  /** Hears a press beside the handles, in place of the selection box, which then needs Shift. */
  onDraw?: (press: PointerEvent, locate: Locate) => void;
  /** They fill the picture, under the handles. */
  children?: ComponentChildren;
}

/** A picture that can be zoomed and panned, with room around it and handles over it. */
export function Board({ subject, size, rig, onDraw, children }: BoardProps): JSX.Element {
  const space = useRef<HTMLDivElement>(null);
  const marquee = useSignal<Rect | undefined>(undefined);
  const { width, height } = useSize(space);
  const [across, down] = size;
  useLayoutEffect(
    () => void (extent.value = { size: [across, down], room: [width, height] }),
    [across, down, width, height],
  );
  useLayoutEffect(() => fit(), [subject]);
  useLayoutEffect(() => {
    source.value = rig;
    pick([]);
    return () => source.peek() === rig && (source.value = undefined);
  }, [rig]);

  const locate: Locate = ({ clientX, clientY }) => {
    const room = space.current?.getBoundingClientRect() ?? new DOMRect();
    const { scale, centre } = framing();
    return plus(centre, times([clientX - room.x - room.width / 2, clientY - room.y - room.height / 2], 1 / scale));
  };

  function pan(press: PointerEvent): void {
    const { scale, centre } = framing();
    startDrag(press, { move: (_, dx, dy) => centreOn(minus(centre, times([dx, dy], 1 / scale))) });
  }

  function pickByBox(press: PointerEvent): void {
    const take = isAdding(press) ? pickAlso : pick;
    const from = locate(press);
    const hide = (): undefined => (marquee.value = undefined);
    startDrag(press, {
      move: (event) => (marquee.value = rectAround([from, locate(event)])),
      end(event) {
        const area = rectAround([from, locate(event)]);
        take(allHandles().flatMap(({ name, at }) => (contains(area, at) ? name : [])));
        hide();
      },
      click: () => take([]),
      cancel: hide,
    });
  }

  function onPointerDown(press: PointerEvent): void {
    if (press.button === 0 && onDraw && !press.shiftKey) onDraw(press, locate);
    else if (press.button !== 0 || press.pointerType === "touch") pan(press);
    else pickByBox(press);
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    zoom(2 ** (-pixels / 400), locate(event));
  }

  const { scale, centre } = framing();
  const [left, top] = minus([width / 2, height / 2], times(centre, scale));
  return (
    <div
      ref={space}
      class={`board ${onDraw ? "drawing" : ""}`}
      role="application"
      aria-label="Board"
      tabIndex={-1}
      onPointerDown={onPointerDown}
      onWheel={onWheel}
      onContextMenu={(event) => event.preventDefault()}
    >
      {width > 0 && (
        <div
          class={`sheet ${scale >= 3 ? "magnified" : ""}`}
          style={{ left, top, width: across * scale, height: down * scale }}
        >
          {children}
          <HandleLayer size={size} />
          {marquee.value && <div class="marquee" style={placed(marquee.value, size)} />}
        </div>
      )}
    </div>
  );
}

export function ZoomTools(): JSX.Element {
  return (
    <>
      <Button icon={ZoomOut} command={board.zoomOut} />
      <span class="zoom-level dim">{Math.round(framing().scale * devicePixelRatio * 100)}%</span>
      <Button icon={ZoomIn} command={board.zoomIn} />
      <Button icon={Scan} command={board.fit} />
    </>
  );
}
