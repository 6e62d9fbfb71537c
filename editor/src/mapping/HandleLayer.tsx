import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "../show/views";
import { placed, type Placement, type Point } from "./geometry";
import { held, isPicked, pick, pickedHandles, pressHandles, source, type Handle } from "./handles";

function shapeOf({ box, along }: Handle): string {
  if (box) return "box";
  return !along ? "point" : Math.abs(along[0]) >= Math.abs(along[1]) ? "point across" : "point down";
}

interface MarkProps extends Placement {
  name: string;
  look: string;
  tabbable: boolean;
  content?: ComponentChildren;
}

// Its props are plain values, so that a drag draws again only the marks that move.
function Mark({ name, look, tabbable, content, ...place }: MarkProps): JSX.Element {
  return (
    <div class={`handle ${look}`} style={place}>
      <div
        role="button"
        aria-label={name}
        aria-pressed={isPicked(name)}
        title={content ? undefined : name}
        tabIndex={tabbable ? 0 : -1}
        onPointerDown={(press) => pressHandles(press, [name])}
        onKeyUp={(event) => event.key === "Tab" && !pickedHandles().length && pick([name])}
      >
        {content}
      </div>
    </div>
  );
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
        <Mark
          key={handle.name}
          name={handle.name}
          look={`${shapeOf(handle)} ${handle.class ?? ""}`}
          {...placed([...at(handle.name), handle.box?.[2] ?? 0, handle.box?.[3] ?? 0], size)}
          tabbable={handle === (current ?? handles[0])}
          content={handle.content}
        />
      ))}
    </div>
  );
}
