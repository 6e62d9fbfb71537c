// What the projector is sending, with crosshairs to drag and a loupe.
import { useSignal } from "@preact/signals";
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Gesture } from "../show/edits";
import { pixelIn } from "../stage/pointer";
import type { Pixel } from "../stage/questions";
import { startDrag } from "../ui/drag";
import { Preview } from "../ui/Preview";
import { Mark } from "./marks";
import { onPicture, patchOfPoint, resolution, setPoint } from "./points";
import { current, points, projector } from "./session";

const LOUPE = { side: 120, pixels: 30 };
// The loupe needs the projector's own pixels, and a preview never asks for more than those.
const EVERY_PIXEL = 100;

interface LoupeProps {
  at: Pixel;
  /** Lies over the picture's canvas. */
  over: RefObject<HTMLElement>;
  frames: number;
}

function Loupe({ at: [x, y], over, frames }: LoupeProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, height] = resolution();
  useLayoutEffect(() => {
    const picture = over.current?.parentElement?.querySelector("canvas");
    const pen = canvas.current?.getContext("2d");
    if (!picture || !pen) return;
    const [scale, zoom] = [picture.width / width, LOUPE.side / LOUPE.pixels];
    pen.resetTransform();
    pen.clearRect(0, 0, LOUPE.side, LOUPE.side);
    pen.setTransform(zoom / scale, 0, 0, zoom / scale, LOUPE.side / 2 - x * zoom, LOUPE.side / 2 - y * zoom);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(picture, 0, 0);
  }, [x, y, width, over, frames]);
  const corner = { [x < width / 2 ? "right" : "left"]: 6, [y < height / 2 ? "bottom" : "top"]: 6 };
  return (
    <div class="loupe" style={corner}>
      <canvas ref={canvas} width={LOUPE.side} height={LOUPE.side} role="img" aria-label="Loupe" />
    </div>
  );
}

/** A drag moves the crosshair by as much as the pointer moves, wherever it begins. */
function steer(press: PointerEvent, surface: HTMLElement, jumps: boolean): void {
  const index = current.peek() ?? -1;
  let pixel = points.peek()[index]?.pixel;
  if (!pixel) return;
  const gesture = new Gesture();
  const scale = resolution()[0] / surface.getBoundingClientRect().width;
  let last = pixelIn(surface, press);
  press.preventDefault();
  surface.focus();
  startDrag(press, {
    slack: 2,
    move(event) {
      const [now, pace] = [pixelIn(surface, event), event.altKey ? scale / 10 : scale];
      pixel = pixel && [pixel[0] + (now[0] - last[0]) * pace, pixel[1] + (now[1] - last[1]) * pace];
      last = now;
      if (pixel) gesture.update(patchOfPoint(index, { pixel: onPicture(pixel) }));
    },
    end: () => void gesture.commit(),
    cancel: () => gesture.cancel(),
    click: () => jumps && setPoint(index, { pixel: onPicture([last[0] * scale, last[1] * scale]) }),
  });
}

export function ProjectorPicture(): JSX.Element {
  const surface = useRef<HTMLDivElement>(null);
  const frames = useSignal(0);
  const [width, height] = resolution();
  const steered = points.value[current.value ?? -1];
  const press = (event: PointerEvent, jumps: boolean): void => {
    if (surface.current && event.button === 0) steer(event, surface.current, jumps);
  };
  return (
    <div class="calibration-picture">
      <Preview view={projector.value} detail={EVERY_PIXEL} onFrame={() => frames.value++}>
        <div
          ref={surface}
          class="calibration-surface"
          role="application"
          aria-label="Crosshairs"
          tabIndex={0}
          onPointerDown={(event) => press(event, true)}
        >
          {steered && <Loupe at={steered.pixel} over={surface} frames={frames.value} />}
          {points.value.map(({ pixel }, index) => (
            <Mark
              key={index}
              index={index}
              left={`${(100 * pixel[0]) / width}%`}
              top={`${(100 * pixel[1]) / height}%`}
              onPointerDown={(event) => press(event, false)}
            />
          ))}
        </div>
      </Preview>
    </div>
  );
}
