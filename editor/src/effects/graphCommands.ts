// What the graph shows, what is picked out in it, and its commands.
import { computed, signal } from "@preact/signals";
import { merge, runGroup, type Patch } from "../show/edits";
import { entity, has, valueOf } from "../show/entities";
import { layerOf } from "../show/keys";
import { selection } from "../show/selection";
import { defineCommands } from "../ui/commands";
import { notify } from "../ui/notices";
import {
  addEffect,
  chosenEffects,
  deleteEffects,
  duplicateEffects,
  effectsOf,
  isEnabled,
  rewire,
  setEnabled,
} from "./chains";
import { feedOf, objectionTo, sameInlet, withStrand, type Inlet, type Strand } from "./connecting";
import { layOut, type Point } from "./layout";

export interface View {
  x: number;
  y: number;
  zoom: number;
}

const NUDGE = 10;

/** The one layer that is selected, or whose effect is. */
export const graphLayer = computed(() => {
  const [id] = selection.value;
  const layer = id === undefined || selection.value.length > 1 ? undefined : layerOf(id);
  return layer !== undefined && has(layer, "source") ? layer : undefined;
});

export const graph = computed(() => {
  const layer = graphLayer.value;
  const effects = layer === undefined ? undefined : effectsOf(layer);
  if (layer === undefined || !effects) return undefined;
  const placed = (node: string): Point | null => valueOf<Point | null>(node, "effect", "position");
  return { layer, effects, layout: layOut(effects.wiring, effects.inputsOf, placed) };
});

/** Without one, the whole graph is kept in sight. */
export const chosenView = signal<View | undefined>(undefined);
export const chosenWire = signal<Inlet | undefined>(undefined);

export const chosenNodes = computed(() => chosenEffects.value.filter((node) => graph.value?.layout.nodes.has(node)));

export function choose(nodes: readonly string[], wire?: Inlet): void {
  chosenEffects.value = nodes;
  chosenWire.value = wire;
}

export function connect(strand: Strand): void {
  const now = graph.peek();
  const { from, inlet, pulled } = strand;
  const isNothing = inlet && now ? from === undefined || from === feedOf(now.effects.wiring, inlet) : !pulled;
  if (!now || (isNothing && (!pulled || sameInlet(pulled, inlet)))) return;
  const objection = objectionTo(strand);
  if (objection) notify(objection, "error");
  else void rewire(now.layer, (wiring) => withStrand(wiring, strand));
}

/** What moves the chosen nodes from where they are now. */
export function mover(): (dx: number, dy: number) => Patch {
  const boxes = [...(graph.peek()?.layout.nodes ?? [])].filter(
    ([node]) => chosenNodes.peek().includes(node) && entity(node),
  );
  return (dx, dy) =>
    Object.fromEntries(
      boxes.map(([node, { x, y }]) => [node, { effect: { position: [Math.round(x + dx), Math.round(y + dy)] } }]),
    );
}

function nudge(event?: KeyboardEvent): unknown {
  const way = (more: string, less: string): number =>
    NUDGE * (Number(event?.key === more) - Number(event?.key === less));
  return merge(mover()(way("ArrowRight", "ArrowLeft"), way("ArrowDown", "ArrowUp")), {
    group: runGroup("nudge effects"),
  });
}

function placedNodes(): string[] {
  return graph.value?.effects.wiring.nodes.filter((node) => valueOf(node, "effect", "position") !== null) ?? [];
}

function deleteChosen(): unknown {
  const [layer, wire] = [graphLayer.value, chosenWire.value];
  chosenWire.value = undefined;
  if (wire) return connect({ pulled: wire });
  return layer !== undefined && deleteEffects(layer, chosenNodes.value);
}

const someChosen = (): boolean => chosenNodes.value.length > 0;
const anythingChosen = (): boolean => someChosen() || !!chosenWire.value;

export const graphCommands = defineCommands(
  "Effect graph",
  {
    add: {
      title: "Add an effect",
      keys: ["A"],
      enabled: () => !!graph.value,
      run: () => graph.value && addEffect([graph.value.layer], "graph"),
    },
    bypass: {
      title: "Bypass, or enable",
      keys: ["E"],
      enabled: someChosen,
      run: () =>
        setEnabled(
          chosenNodes.value.filter((node) => entity(node)),
          !chosenNodes.value.some(isEnabled),
        ),
    },
    duplicate: {
      title: "Duplicate",
      keys: ["Ctrl+D"],
      enabled: someChosen,
      run: () => duplicateEffects(chosenNodes.value),
    },
    delete: { title: "Delete", keys: ["Delete", "Backspace"], enabled: anythingChosen, run: deleteChosen },
    all: { title: "Select every effect", keys: ["Ctrl+A"], run: () => choose(graph.value?.effects.wiring.nodes ?? []) },
    none: { title: "Select no effect", keys: ["Escape"], enabled: anythingChosen, run: () => choose([]) },
    nudge: {
      title: "Move the selected effects",
      keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
      repeats: true,
      enabled: someChosen,
      run: nudge,
    },
    tidy: {
      title: "Lay out automatically",
      keys: ["L"],
      enabled: () => placedNodes().length > 0,
      run() {
        chosenView.value = undefined;
        return merge(Object.fromEntries(placedNodes().map((node) => [node, { effect: { position: null } }])));
      },
    },
    fit: { title: "Show the whole graph", keys: ["F"], run: () => (chosenView.value = undefined) },
    zoom: { title: "Zoom in or out", keys: ["+", "-"] },
  },
  { panel: "Effect graph", workspaces: ["edit"] },
);
