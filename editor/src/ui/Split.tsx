import type { ComponentChild, JSX } from "preact";
import { startDrag } from "./drag";
import { preference } from "./preferences";

interface SplitProps {
  /** Its label, under which the size is remembered. */
  name: string;
  /** Where the pane with a size of its own is. The other takes the rest. */
  side: "left" | "right" | "top" | "bottom";
  /** Of that pane at first, in CSS pixels. */
  size: number;
  /** From the left or the top. */
  children: [ComponentChild, ComponentChild];
}

const LEAST = 100;
const KEY_STEPS: Record<string, number> = { ArrowLeft: -16, ArrowUp: -16, ArrowRight: 16, ArrowDown: 16 };

export function Split({ name, side, size: initial, children: [first, second] }: SplitProps): JSX.Element {
  const size = preference(`split.${name}`, initial);
  const across = side === "left" || side === "right";
  const leads = side === "left" || side === "top";
  const resize = (from: number, by: number): unknown => (size.value = Math.max(LEAST, from + (leads ? by : -by)));
  const shownSize = ({ currentTarget }: { currentTarget: Element }): number => {
    const pane = leads ? currentTarget.previousElementSibling : currentTarget.nextElementSibling;
    return (across ? pane?.clientWidth : pane?.clientHeight) ?? size.value;
  };
  const tracks = [`min(${size.value}px, 70%)`, "1px", "minmax(0, 1fr)"];
  const template = (leads ? tracks : tracks.reverse()).join(" ");
  return (
    <div class="split" style={{ [across ? "gridTemplateColumns" : "gridTemplateRows"]: template }}>
      <div class="pane">{first}</div>
      <div
        class="divider"
        role="separator"
        tabIndex={0}
        aria-label={`Resize ${name}`}
        aria-orientation={across ? "vertical" : "horizontal"}
        onDblClick={() => (size.value = initial)}
        onPointerDown={(press) => {
          const from = shownSize(press);
          press.preventDefault();
          startDrag(press, { move: (_, dx, dy) => resize(from, across ? dx : dy), cancel: () => resize(from, 0) });
        }}
        onKeyDown={(event) => {
          const step = KEY_STEPS[event.key];
          if (!step) return;
          event.preventDefault();
          resize(shownSize(event), step);
        }}
      />
      <div class="pane">{second}</div>
    </div>
  );
}
