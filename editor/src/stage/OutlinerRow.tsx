import { Box, Cable, ChevronDown, ChevronRight, Eye, EyeOff, Folder, Lightbulb, Link } from "lucide-preact";
import { Monitor, Projector, Spline, Video, Weight, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { setField } from "../show/edits";
import { has, valueOf } from "../show/entities";
import { fieldOf } from "../show/schema";
import { helpOf } from "../show/titles";
import { Button } from "../ui/Button";
import { NameInput, startRenaming } from "../ui/NameInput";
import { renaming } from "./commands";

export interface Row {
  id: string;
  depth: number;
  /** Undefined if it has no children. */
  open?: boolean;
}

/** Each with the field that hides it, if it has one. */
const KINDS: readonly (readonly [component: string, icon: LucideIcon, shown?: string])[] = [
  ["screen", Monitor, "visible"],
  ["prop", Box, "visible"],
  ["projector", Projector, "enabled"],
  ["light", Lightbulb, "enabled"],
  ["camera", Video],
  ["curve", Spline],
  ["joint", Link],
  ["cable", Cable],
  ["body", Weight],
];
const GROUP = ["group", Folder, undefined] as const;

export function kindOf(id: string): (typeof KINDS)[number] {
  return KINDS.find(([component]) => has(id, component)) ?? GROUP;
}

function Renamer({ id }: { id: string }): JSX.Element {
  const box = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => startRenaming(id), []);
  function finish({ relatedTarget }: FocusEvent): void {
    if (!relatedTarget) box.current?.closest<HTMLElement>("[role=tree]")?.focus();
    renaming.value = undefined;
  }
  return (
    <span ref={box} class="line grow" onFocusOut={finish}>
      <NameInput id={id} class="grow" />
    </span>
  );
}

interface RowProps extends Row {
  elementId: string;
  selected: boolean;
  /** Something is about to be dropped on it. */
  receives: boolean;
  onFold: () => void;
  onPointerDown: (event: PointerEvent) => void;
  onContextMenu: (event: MouseEvent) => void;
}

export function OutlinerRow({ id, depth, open, ...props }: RowProps): JSX.Element {
  const [component, Icon, field] = kindOf(id);
  const shown = !field || valueOf<boolean>(id, component, field);
  const onOwnPart = ({ target }: Event): boolean => !(target as Element).closest("button, input");
  return (
    <div
      id={props.elementId}
      class={`item outliner-row ${props.receives ? "receives" : ""} ${shown ? "" : "hidden"}`}
      style={{ paddingLeft: 2 + 14 * depth }}
      role="treeitem"
      aria-label={id}
      aria-level={depth + 1}
      aria-expanded={open}
      aria-selected={props.selected}
      data-id={id}
      onPointerDown={(event) => event.button === 0 && onOwnPart(event) && props.onPointerDown(event)}
      onDblClick={(event) => onOwnPart(event) && (renaming.value = id)}
      onContextMenu={props.onContextMenu}
    >
      {open === undefined ? (
        <span class="fold" />
      ) : (
        <Button
          class="fold"
          icon={open ? ChevronDown : ChevronRight}
          label={`${open ? "Fold" : "Unfold"} ${id}`}
          onClick={props.onFold}
        />
      )}
      <Icon aria-hidden class="dim" />
      {renaming.value === id ? <Renamer id={id} /> : <span class="clipped grow">{id}</span>}
      {field && (
        <Button
          class="visibility"
          icon={shown ? Eye : EyeOff}
          label={`${shown ? "Hide" : "Show"} ${id}`}
          tip={helpOf(fieldOf(component, field))}
          onClick={() => setField(id, component, field, !shown)}
        />
      )}
    </div>
  );
}
