import "./graph.css";
import { Copy, EyeOff, Plus, Scan, Trash2, Workflow } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { entity } from "../show/entities";
import { Button } from "../ui/Button";
import { startDrag } from "../ui/drag";
import { openMenu } from "../ui/Menu";
import { clamp } from "../ui/numbers";
import { Empty } from "../ui/Panel";
import { useSize } from "../ui/size";
import { feedOf, inletPoint, inletsOf, landed, outletPoint, sameInlet, type Strand } from "./connecting";
import { EndBoxes, NodeBox, type Surface } from "./GraphBoxes";
import { choose, chosenView, chosenWire, connect, graph, graphCommands, graphLayer, type View } from "./graphCommands";
import { boundsOf, overlaps, wirePath, type Box, type Point } from "./layout";
import { nodesInUse } from "./wiring";

type Graph = NonNullable<typeof graph.value>;

const [LEAST_ZOOM, MOST_ZOOM] = [0.15, 2];
const MARGIN = 16;
const KEY_ZOOM = new Map([
  ["+", 1.25],
  ["=", 1.25],
  ["-", 0.8],
]);

function fitted(bounds: Box, { width, height }: { width: number; height: number }): View {
  const zoom = Math.max(
    LEAST_ZOOM,
    Math.min(1, (width - 2 * MARGIN) / bounds.width, (height - 2 * MARGIN) / bounds.height),
  );
  // A little above the middle, as a preview lies in the bottom corner.
  const y = Math.max(MARGIN, (height - bounds.height * zoom) * 0.35) - bounds.y * zoom;
  return { zoom, x: Math.round((width - bounds.width * zoom) / 2 - bounds.x * zoom), y: Math.round(y) };
}

function zoomed(view: View, by: number, [x, y]: Point): View {
  const zoom = clamp(view.zoom * by, LEAST_ZOOM, MOST_ZOOM);
  return { zoom, x: x - ((x - view.x) * zoom) / view.zoom, y: y - ((y - view.y) * zoom) / view.zoom };
}

function Wires({ of: { effects, layout }, held }: { of: Graph; held?: Strand & { at: Point } }): JSX.Element {
  const used = nodesInUse(effects.wiring);
  return (
    <svg class="graph-wires">
      {inletsOf(effects).map((inlet) => {
        const from = feedOf(effects.wiring, inlet);
        if (from === undefined || sameInlet(held?.pulled, inlet)) return null;
        const path = wirePath(outletPoint(layout, from), inletPoint(layout, effects, inlet), layout.nodes.values());
        const unused = inlet.to !== null && !used.has(inlet.to);
        return (
          <g
            key={`${inlet.to ?? ""}/${inlet.input}`}
            class={sameInlet(chosenWire.value, inlet) ? "chosen" : unused ? "unused" : ""}
            role="img"
            aria-label={`Wire from ${from ?? "Picture"} to ${inlet.to === null ? "Output" : `${inlet.input} of ${inlet.to}`}`}
            onPointerDown={(press) => {
              press.stopPropagation();
              choose([], inlet);
            }}
          >
            <path class="reach" d={path} />
            <path d={path} />
          </g>
        );
      })}
      {held && (
        <g class="chosen">
          <path
            d={wirePath(
              held.from === undefined ? held.at : outletPoint(layout, held.from),
              held.inlet ? inletPoint(layout, effects, held.inlet) : held.at,
            )}
          />
        </g>
      )}
    </svg>
  );
}

function Canvas({ of }: { of: Graph }): JSX.Element {
  const { effects, layout } = of;
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const [held, setHeld] = useState<Strand & { at: Point }>();
  const [band, setBand] = useState<Box>();
  const view = chosenView.value ?? fitted(boundsOf(layout), size);
  const used = nodesInUse(effects.wiring);
  useEffect(() => () => (chosenView.value = chosenWire.value = undefined), []);

  function inBox({ clientX, clientY }: MouseEvent): Point {
    const { left = 0, top = 0 } = box.current?.getBoundingClientRect() ?? {};
    return [clientX - left, clientY - top];
  }
  function inGraph(event: MouseEvent): Point {
    const [x, y] = inBox(event);
    return [(x - view.x) / view.zoom, (y - view.y) / view.zoom];
  }

  const surface: Surface = {
    effects,
    zoom: view.zoom,
    hold() {
      const before = chosenView.peek();
      chosenView.value = view;
      return () => (chosenView.value = before);
    },
    pull(press, strand, click) {
      if (press.button !== 0) return;
      press.stopPropagation();
      const under = (event: PointerEvent): Strand => landed(strand, inGraph(event), layout, effects);
      startDrag(press, {
        move: (event) => setHeld({ ...under(event), at: inGraph(event) }),
        end(event) {
          setHeld(undefined);
          connect(under(event));
        },
        cancel: () => setHeld(undefined),
        click,
      });
    },
  };

  function sweep(press: PointerEvent): void {
    const [x, y] = inGraph(press);
    startDrag(press, {
      move(_event, dx, dy) {
        const [width, height] = [dx / view.zoom, dy / view.zoom];
        const swept = {
          x: Math.min(x, x + width),
          y: Math.min(y, y + height),
          width: Math.abs(width),
          height: Math.abs(height),
        };
        setBand(swept);
        choose([...layout.nodes].filter(([, each]) => overlaps(each, swept)).map(([node]) => node));
      },
      end: () => setBand(undefined),
      cancel: () => setBand(undefined),
    });
  }

  function onPointerDown(press: PointerEvent): void {
    if (press.button === 2) return;
    if (press.shiftKey) return sweep(press);
    const before = chosenView.peek();
    startDrag(press, {
      move: (_event, dx, dy) => (chosenView.value = { ...view, x: view.x + dx, y: view.y + dy }),
      click: () => choose([]),
      cancel: () => (chosenView.value = before),
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const by = KEY_ZOOM.get(event.key);
    if (!by || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    chosenView.value = zoomed(view, by, [size.width / 2, size.height / 2]);
  }

  return (
    <div
      ref={box}
      class="graph"
      role="application"
      aria-label={`Effects of ${of.layer}`}
      tabIndex={0}
      style={{ backgroundPosition: `${view.x}px ${view.y}px` }}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
      onWheel={(event) => {
        event.preventDefault();
        chosenView.value = zoomed(
          chosenView.peek() ?? view,
          Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)),
          inBox(event),
        );
      }}
      onContextMenu={(event) =>
        openMenu(event, [graphCommands.add, graphCommands.delete, "-", graphCommands.tidy, graphCommands.fit])
      }
    >
      {size.width > 0 && (
        <div class="graph-world" style={{ transform: `translate(${view.x}px, ${view.y}px) scale(${view.zoom})` }}>
          <Wires of={of} held={held} />
          {effects.wiring.nodes.map((node) => (
            <NodeBox
              key={entity(node)?.key ?? node}
              on={surface}
              node={node}
              box={layout.nodes.get(node) ?? layout.output}
              used={used.has(node)}
            />
          ))}
          <EndBoxes on={surface} picture={layout.picture} output={layout.output} />
          {band && (
            <div class="graph-band" style={{ left: band.x, top: band.y, width: band.width, height: band.height }} />
          )}
        </div>
      )}
    </div>
  );
}

/** The selected layer's effects as nodes and wires. */
export function EffectGraph(): JSX.Element | null {
  if (graphLayer.value === undefined) {
    return (
      <Empty title="Select one layer to wire its effects">
        <p>Any layer that has a picture can have them.</p>
      </Empty>
    );
  }
  const now = graph.value;
  if (!now) return null;
  const { add, bypass, duplicate, tidy, fit } = graphCommands;
  return (
    <>
      <div class="line graph-tools">
        <Button icon={Plus} showLabel command={add} />
        <Button icon={EyeOff} command={bypass} />
        <Button icon={Copy} command={duplicate} />
        <Button icon={Trash2} command={graphCommands.delete} />
        <span class="dim clipped grow">
          {now.effects.wiring.nodes.length
            ? "Drag between sockets to connect them."
            : `${now.layer} has no effects yet.`}
        </span>
        <Button icon={Workflow} command={tidy} />
        <Button icon={Scan} command={fit} />
      </div>
      <Canvas key={entity(now.layer)?.key} of={now} />
    </>
  );
}
