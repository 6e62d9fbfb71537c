// Following a mouse, a pen or a finger from a press to its release.

interface Drag {
  /** `dx` and `dy` are CSS pixels from the press. */
  move(event: PointerEvent, dx: number, dy: number): void;
  /** Released after moving. */
  end?(event: PointerEvent): void;
  /** Released without moving. */
  click?(event: PointerEvent): void;
  /** Esc was pressed, or the pointer was taken away. */
  cancel?(): void;
  /** How far it must go before it is a drag. */
  slack?: number;
}

/** For `onPointerDown`. Give the element `touch-action: none`. */
export function startDrag(press: PointerEvent, drag: Drag): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let moved = false;
  const on = (type: "pointermove" | "pointerup" | "pointercancel", hear: (event: PointerEvent) => void): void =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && hear(event), options);
  const cancel = (): void => {
    listening.abort();
    drag.cancel?.();
  };

  if (press.currentTarget instanceof Element) press.currentTarget.setPointerCapture(press.pointerId);
  on("pointermove", (event) => {
    const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
    moved ||= Math.hypot(dx, dy) >= (drag.slack ?? 3);
    if (moved) drag.move(event, dx, dy);
  });
  on("pointerup", (event) => {
    listening.abort();
    if (moved) drag.end?.(event);
    else drag.click?.(event);
  });
  on("pointercancel", cancel);
  addEventListener(
    "keydown",
    (event) => {
      // No shortcut may edit under a drag.
      event.stopPropagation();
      if (event.key === "Escape") cancel();
    },
    options,
  );
}
