import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** While `active`, calls `close` for a press anywhere but in the element, before what is pressed hears of it. */
export function useOutsidePress(element: RefObject<Element>, active: boolean, close: () => void): void {
  useLayoutEffect(() => {
    if (!active) return;
    const press = ({ target }: Event): unknown => element.current?.contains(target as Node) || close();
    addEventListener("pointerdown", press, true);
    return () => removeEventListener("pointerdown", press, true);
  }, [element, active, close]);
}
