import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "../show/views";
import { placed, type Point } from "./geometry";
import { held, isPicked, pick, pressHandles, source, type Handle } from "./handles";

function shapeOf({ box, along }: Handle): string {
  if (box) return "box";
  return !along ? "point" : Math.abs(along[0]) >= Math.abs(along[1]) ? "point across" : "point down";
}

/** The handles of the rig on the board, and what it draws under them. */
export function HandleLayer({ size }: { size: Size }): JSX.Element | null {
  const layer = useRef<HTMLDivElement>(null);
  const rig = source.value?.now();
  const handles = rig?.handles ?? [];
  const current = handles.find((each) => isPicked(each.name));
  useLayoutEffect(() => {
    if (!current || !document.activeElement?.closest(".board")) return;
    layer.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }, [current?.name]);
  if (!rig) return null;

  const places = new Map([...handles.map(({ name, at }) => [name, at] as const), ...(held.value ?? [])]);
  const at = (name: string): Point => places.get(name) ?? [0, 0];
  return (
    <div class="handles" ref={layer}>
      <svg viewBox={`0 0 ${size[0]} ${size[1]}`} preserveAspectRatio="none">
        {rig.draw?.(at)}
      </svg>
      {handles.map((handle) => (
        <div
          key={handle.name}
          class={`handle ${shapeOf(handle)} ${handle.class ?? ""}`}
          style={placed([...at(handle.name), handle.box?.[2] ?? 0, handle.box?.[3] ?? 0], size)}
        >
          <div
            role="button"
            aria-label={handle.name}
            aria-pressed={isPicked(handle.name)}
            title={handle.box ? undefined : handle.name}
            tabIndex={handle === (current ?? handles[0]) ? 0 : -1}
            onPointerDown={(press) => pressHandles(press, [handle.name])}
            onKeyUp={(event) => event.key === "Tab" && !current && pick([handle.name])}
          >
            {handle.content}
          </div>
        </div>
      ))}
    </div>
  );
}
