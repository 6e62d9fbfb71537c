// What a pointer and a wheel do in the 3D view.
import { startDrag } from "../ui/drag";
import { navigate, noteMovement, type Steps } from "./eye";
import { pick, type Picked, type Pixel } from "./questions";

/** Has a press until it is over. Exactly one of `end` and `cancel` is called, even if it never moved. */
export interface Hold {
  move(pixel: Pixel, event: PointerEvent): void;
  end(): void;
  cancel(): void;
}

export interface PressHandlers {
  /** May take a press of the main button for itself, before the view does. */
  onPress?: (found: Picked, pixel: Pixel, event: PointerEvent) => Hold | undefined;
  /** Hears of one that nobody took, and that did not move. */
  onClick?: (found: Picked, event: PointerEvent) => unknown;
}

const DEGREES_A_PIXEL = 0.35;
const PIXELS_TO_DOUBLE = { wheel: 450, pinch: 100 };
const LINE_PIXELS = 32;

export function pixelIn(element: Element, { clientX, clientY }: MouseEvent): Pixel {
  const { left, top } = element.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

function steer(steps: Steps): void {
  noteMovement();
  navigate(steps);
}

function orbitBy([right, down]: Pixel): Steps {
  return { orbit: [-right * DEGREES_A_PIXEL, down * DEGREES_A_PIXEL] };
}

/** What is pressed is not known until the server says, so what the pointer does meanwhile waits its turn. */
export function pressView(press: PointerEvent, { onPress, onClick }: PressHandlers): void {
  const view = press.currentTarget as HTMLElement;
  const main = press.button === 0;
  const pans = !main || press.shiftKey;
  let last = pixelIn(view, press);
  const pressed = (main ? pick(last).catch(() => undefined) : Promise.resolve(undefined)).then((found) => ({
    found,
    hold: found && onPress?.(found, last, press),
  }));
  press.preventDefault();
  view.focus({ preventScroll: true });
  startDrag(press, {
    move(event) {
      const pixel = pixelIn(view, event);
      void pressed.then(({ hold }) => {
        const by: Pixel = [pixel[0] - last[0], pixel[1] - last[1]];
        last = pixel;
        if (hold) hold.move(pixel, event);
        else steer(pans ? { pan: by } : orbitBy(by));
      });
    },
    end: () => void pressed.then(({ hold }) => hold?.end()),
    cancel: () => void pressed.then(({ hold }) => hold?.cancel()),
    click: (event) => void pressed.then(({ found, hold }) => (hold ? hold.end() : found && onClick?.(found, event))),
  });
}

/** A trackpad's pinch comes as a wheel with Ctrl. */
export function wheelView(event: WheelEvent): void {
  event.preventDefault();
  const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? -1 : -LINE_PIXELS;
  const by: Pixel = [event.deltaX * scale, event.deltaY * scale];
  if (event.shiftKey) steer({ pan: by });
  else if (event.altKey) steer(orbitBy(by));
  else steer({ zoom: 2 ** (by[1] / PIXELS_TO_DOUBLE[event.ctrlKey ? "pinch" : "wheel"]) });
}
