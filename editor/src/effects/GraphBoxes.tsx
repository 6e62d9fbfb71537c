// The boxes of the graph, with their sockets.
import type { JSX } from "preact";
import { Gesture } from "../show/edits";
import { isAdding } from "../show/selection";
import { startDrag } from "../ui/drag";
import { openMenu, type MenuEntry } from "../ui/Menu";
import { effectTitle, isEnabled, ownName, type Effects } from "./chains";
import { feedOf, OUTPUT, type Inlet, type Strand } from "./connecting";
import { choose, chosenNodes, connect, graphCommands, mover } from "./graphCommands";
import type { Box } from "./layout";

/** What the boxes need of the surface that they lie on. */
export interface Surface {
  effects: Effects;
  zoom: number;
  /** Keeps the view still while something is dragged, until the function that it gives is called. */
  hold: () => () => void;
  pull: (press: PointerEvent, strand: Strand, onClick?: () => void) => void;
}

const PICTURE = "Picture";

function boxStyle({ x, y, width, height }: Box): JSX.CSSProperties {
  return { left: x, top: y, width, height };
}

function InletSocket({ on, inlet, label }: { on: Surface; inlet: Inlet; label: string }): JSX.Element {
  const { wiring } = on.effects;
  const feed = feedOf(wiring, inlet);
  const sources = [...(inlet.to === null ? [] : [null]), ...wiring.nodes.filter((node) => node !== inlet.to)];
  const entries: MenuEntry[] = [
    "Connect from",
    ...sources.map((from) => ({ title: from ?? PICTURE, checked: from === feed, run: () => connect({ from, inlet }) })),
    {
      title: "Nothing",
      checked: feed === undefined,
      run: () => connect({ pulled: inlet }),
      enabled: () => inlet.to !== null && feed !== undefined,
    },
  ];
  function onPointerDown(press: PointerEvent): void {
    const socket = press.currentTarget as HTMLElement;
    const strand = feed === undefined || inlet.to === null ? { inlet } : { from: feed, pulled: inlet };
    on.pull(press, strand, () => socket.dispatchEvent(new MouseEvent("click")));
  }
  return (
    <button
      type="button"
      class={`socket inlet ${feed === undefined ? "" : "wired"}`}
      aria-label={label}
      aria-haspopup="menu"
      title={`${label}: ${feed === undefined ? "not connected, so transparent" : `from ${feed ?? "the layer's picture"}`}`}
      onPointerDown={onPointerDown}
      // The pointer's own click also follows a drag, so only the keyboard's and the one above count.
      onClick={(event) => event.detail || openMenu(event, entries)}
    />
  );
}

function OutletSocket({ on, from }: { on: Surface; from: string | null }): JSX.Element {
  return (
    <span
      class="socket outlet"
      role="img"
      aria-label={`Result of ${from ?? PICTURE}`}
      title="Drag to an input"
      onPointerDown={(press) => on.pull(press, { from })}
    />
  );
}

export function EndBoxes({ on, picture, output }: { on: Surface; picture: Box; output: Box }): JSX.Element {
  return (
    <>
      <div class="graph-end" style={boxStyle(picture)} title="The layer's own picture">
        {PICTURE}
        <OutletSocket on={on} from={null} />
      </div>
      <div class="graph-end" style={boxStyle(output)} title="What the layer shows">
        <InletSocket on={on} inlet={OUTPUT} label="Output" />
        Output
      </div>
    </>
  );
}

export function NodeBox({ on, node, box, used }: { on: Surface; node: string; box: Box; used: boolean }): JSX.Element {
  const chosen = chosenNodes.value.includes(node);
  const { bypass, duplicate } = graphCommands;

  function onPointerDown(press: PointerEvent): void {
    const adds = isAdding(press);
    if (press.button === 1) return;
    press.stopPropagation();
    if (adds) choose(chosen ? chosenNodes.value.filter((each) => each !== node) : [...chosenNodes.value, node]);
    else choose(chosen ? chosenNodes.value : [node]);
    if (press.button !== 0 || adds) return;
    const [gesture, patch, letGo] = [new Gesture(), mover(), on.hold()];
    startDrag(press, {
      move: (_event, dx, dy) => gesture.update(patch(dx / on.zoom, dy / on.zoom)),
      end: () => void gesture.commit(),
      click() {
        letGo();
        choose([node]);
      },
      cancel() {
        letGo();
        gesture.cancel();
      },
    });
  }

  return (
    <div
      class={`graph-node ${chosen ? "chosen" : ""} ${used ? "" : "unused"} ${isEnabled(node) ? "" : "bypassed"}`}
      style={boxStyle(box)}
      role="group"
      aria-label={node}
      onPointerDown={onPointerDown}
      onContextMenu={(event) => {
        event.stopPropagation();
        openMenu(event, [bypass, duplicate, graphCommands.delete]);
      }}
    >
      <button
        type="button"
        class="graph-title clipped"
        aria-pressed={chosen}
        title={`${node}${isEnabled(node) ? "" : ", bypassed"}${used ? "" : ", not on the way to the output"}`}
        onClick={(event) => event.detail || choose([node])}
      >
        {effectTitle(node)}
      </button>
      {on.effects.inputsOf(node).map((input) => (
        <div key={input} class={`graph-input ${on.effects.hasInput(node, input) ? "" : "unknown"}`}>
          <InletSocket on={on} inlet={{ to: node, input }} label={`Input ${input} of ${node}`} />
          <span class="clipped">{input}</span>
        </div>
      ))}
      <span class="graph-id clipped">{ownName(node)}</span>
      <OutletSocket on={on} from={node} />
    </div>
  );
}
