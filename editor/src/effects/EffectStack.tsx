import "./stack.css";
import { ChevronDown, ChevronRight, Ellipsis, GripVertical, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ComponentFields } from "../properties/ComponentFields";
import { FieldRow } from "../properties/FieldRow";
import { lanesOf } from "../properties/model/keying";
import { moved } from "../properties/model/values";
import { Section } from "../properties/Section";
import { entity } from "../show/entities";
import { fieldOf, tableOf } from "../show/schema";
import { select } from "../show/selection";
import { helpOf } from "../show/titles";
import { Button } from "../ui/Button";
import { Checkbox } from "../ui/Choices";
import { defineCommands } from "../ui/commands";
import { startDrag } from "../ui/drag";
import { openMenu, type MenuItem } from "../ui/Menu";
import { Tool } from "../ui/Tool";
import {
  addEffect,
  chosenEffects,
  deleteEffects,
  duplicateEffects,
  effectsOf,
  effectTitle,
  isEnabled,
  kindOf,
  ownName,
  setEnabled,
  setOrder,
} from "./chains";
import { nodesInUse, stackOrder } from "./wiring";

const listed = defineCommands(
  "Effect stack",
  {
    up: { title: "Move up", keys: ["Alt+ArrowUp"] },
    down: { title: "Move down", keys: ["Alt+ArrowDown"] },
    duplicate: { title: "Duplicate", keys: ["Ctrl+D"] },
    delete: { title: "Delete", keys: ["Delete", "Backspace"] },
  },
  { workspaces: ["edit"] },
);

interface CardProps {
  layer: string;
  node: string;
  unused: boolean;
  /** Without these the order is the graph's to decide. */
  moveBy?: (places: number) => (() => unknown) | undefined;
  onGrab?: (press: PointerEvent) => void;
  dropSide?: "before" | "after";
}

function hasKeyedBypass(node: string): boolean {
  const [subject, field] = [entity(node), fieldOf("effect", "enabled")];
  return !!subject && !!field && lanesOf(subject, { component: "effect", name: "enabled", field }).length > 0;
}

function Card({ layer, node, unused, moveBy, onGrab, dropSide }: CardProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [folded, setFolded] = useState(false);
  const chosen = chosenEffects.value.includes(node);
  const [kind, title, exists] = [kindOf(node), effectTitle(node), !!entity(node)];
  const keyed = hasKeyedBypass(node);
  const notes = [ownName(node), unused && "not connected", kind !== undefined && !tableOf(kind) && "unknown"];
  useLayoutEffect(() => {
    if (chosen && !box.current?.matches(":hover, :focus-within")) box.current?.scrollIntoView({ block: "nearest" });
  }, [chosen]);

  const items: MenuItem[] = [
    { ...listed.up, run: moveBy?.(-1) },
    { ...listed.down, run: moveBy?.(1) },
    { ...listed.duplicate, run: () => duplicateEffects([node]), enabled: () => exists },
    { title: "Rename, or key the bypass", run: () => select([node]), enabled: () => exists },
    { ...listed.delete, run: () => deleteEffects(layer, [node]) },
  ];

  function onKeyDown(event: KeyboardEvent): void {
    const held = event.altKey ? "Alt+" : event.ctrlKey || event.metaKey ? "Ctrl+" : "";
    const item = items.find(({ keys }) => keys?.includes(held + event.key.replace(/^d$/, "D")));
    if (!item) return;
    event.preventDefault();
    const { target } = event;
    // Moving an element in the page takes the focus from it.
    void Promise.resolve(item.run?.()).then(() => requestAnimationFrame(() => (target as HTMLElement).focus()));
  }

  return (
    <div
      ref={box}
      class={`effect ${chosen ? "chosen" : ""} ${unused || !(keyed || isEnabled(node)) ? "idle" : ""}`}
      role="group"
      aria-label={node}
      data-drop={dropSide}
      onPointerDownCapture={() => (chosenEffects.value = [node])}
    >
      <header onKeyDown={onKeyDown} onContextMenu={(event) => openMenu(event, items)}>
        <span class="grip" title={onGrab && "Drag to reorder"} onPointerDown={onGrab}>
          {onGrab && <GripVertical aria-hidden />}
        </span>
        {exists && !keyed && (
          <Checkbox
            label={`Enable ${node}`}
            hideLabel
            checked={isEnabled(node)}
            onChange={(on) => setEnabled([node], on)}
          />
        )}
        <button
          type="button"
          class="section-title"
          aria-expanded={!folded}
          title={kind && helpOf(tableOf(kind))}
          onClick={() => setFolded(!folded)}
        >
          {folded ? <ChevronRight aria-hidden /> : <ChevronDown aria-hidden />}
          <span class="clipped">{title}</span>
          <em class="clipped">{notes.filter(Boolean).join(", ")}</em>
        </button>
        <Tool icon={Ellipsis} label={`More for ${node}`} onClick={(event) => openMenu(event, items)} />
      </header>
      {!folded && keyed && <FieldRow ids={[node]} component="effect" field="enabled" />}
      {!folded && kind !== undefined && <ComponentFields ids={[node]} component={kind} />}
    </div>
  );
}

function Cards({ layer }: { layer: string }): JSX.Element | null {
  const list = useRef<HTMLDivElement>(null);
  const [drop, setDrop] = useState<{ from: number; to: number }>();
  const effects = effectsOf(layer);
  if (!effects) return null;
  const order = stackOrder(effects.wiring, effects.inputsOf);
  const used = nodesInUse(effects.wiring);

  function grab(press: PointerEvent, nodes: readonly string[], from: number): void {
    const others = [...(list.current?.querySelectorAll(".effect") ?? [])].filter((_, at) => at !== from);
    const isAbove = (card: Element, y: number): boolean => {
      const { top, height } = card.getBoundingClientRect();
      return top + height / 2 < y;
    };
    const placeOf = ({ clientY }: PointerEvent): number => others.filter((card) => isAbove(card, clientY)).length;
    startDrag(press, {
      move: (event) => setDrop({ from, to: placeOf(event) }),
      end(event) {
        setDrop(undefined);
        if (placeOf(event) !== from) void setOrder(layer, moved(nodes, from, placeOf(event)));
      },
      cancel: () => setDrop(undefined),
    });
  }

  const mover = (nodes: readonly string[], at: number) => (places: number) =>
    nodes[at + places] === undefined ? undefined : () => setOrder(layer, moved(nodes, at, at + places));
  return (
    <div ref={list} class="effects">
      {!order && <p class="dim fields-note">These are wired as a graph. Change their order in the Effect graph.</p>}
      {(order ?? effects.wiring.nodes).map((node, at) => (
        <Card
          key={entity(node)?.key ?? node}
          layer={layer}
          node={node}
          unused={!used.has(node)}
          moveBy={order ? mover(order, at) : undefined}
          onGrab={order ? (press) => grab(press, order, at) : undefined}
          dropSide={drop?.to === at && drop.from !== at ? (at < drop.from ? "before" : "after") : undefined}
        />
      ))}
    </div>
  );
}

/** The effects of one layer, in the order that they run. Several layers can only be given one more. */
export function EffectStack({ layers }: { layers: readonly string[] }): JSX.Element {
  const [layer] = layers;
  return (
    <Section name="chain" title="Effects" help={helpOf(tableOf("chain"))}>
      {layer !== undefined && layers.length === 1 && <Cards layer={layer} />}
      <div class="line fields-note">
        <Button icon={Plus} showLabel label="Add an effect" onClick={() => addEffect(layers, "stack")} />
        {layers.length > 1 && <span class="dim">to each of them</span>}
      </div>
    </Section>
  );
}
