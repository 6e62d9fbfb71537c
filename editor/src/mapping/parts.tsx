// The small pieces that Outputs and Routing are both made of.
import { TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { runGroup } from "../show/edits";
import { openMenu, type MenuEntry } from "../ui/Menu";
import { NameInput } from "../ui/NameInput";
import { NumberInput, type NumberInputProps } from "../ui/NumberInput";
import type { Rect } from "./geometry";
import { warningsOf } from "./survey";

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="map-section" role="group" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </div>
  );
}

export function Row({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="map-row">
      <span class="dim clipped">{label}</span>
      <div class="line">{children}</div>
    </div>
  );
}

export function NameRow({ id }: { id: string }): JSX.Element {
  return (
    <Row label="Name">
      <NameInput key={id} id={id} class="grow" />
    </Row>
  );
}

export function Problem({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="map-problem" role="status">
      <TriangleAlert aria-hidden />
      <span>{children}</span>
    </p>
  );
}

export function Warnings({ id }: { id: string }): JSX.Element {
  return (
    <>
      {warningsOf(id).map((text) => (
        <Problem key={text}>{text}</Problem>
      ))}
    </>
  );
}

interface NumberFieldProps extends Omit<NumberInputProps, "onCommit"> {
  /** In place of the label, where there is little room. */
  caption?: string;
  /** `group` joins a run of steps into one undo step. */
  onCommit: (value: number, group?: string) => unknown;
}

export function NumberField({ caption, onCommit, ...props }: NumberFieldProps): JSX.Element {
  return (
    <span class="map-number">
      {caption !== "" && <span class="dim">{caption ?? props.label}</span>}
      <NumberInput
        {...props}
        onCommit={(value, how) => onCommit(value, how === "stepped" ? runGroup(props.label) : undefined)}
      />
    </span>
  );
}

interface RectFieldsProps {
  rect: Rect | undefined;
  onCommit: (part: number, value: number, group?: string) => unknown;
}

export function RectFields({ rect, onCommit }: RectFieldsProps): JSX.Element {
  return (
    <>
      {["X", "Y", "Width", "Height"].map((label, part) => (
        <NumberField
          key={label}
          label={label}
          caption={label.charAt(0)}
          value={rect?.[part]}
          disabled={!rect}
          onCommit={(value, group) => onCommit(part, value, group)}
        />
      ))}
    </>
  );
}

interface ListRowProps {
  id: string;
  chosen: boolean;
  choose: () => unknown;
  menu?: () => readonly MenuEntry[];
  class?: string;
  children: ComponentChildren;
}

export function ListRow({ id, chosen, choose, menu, children, ...props }: ListRowProps): JSX.Element {
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (chosen && row.current?.scrollIntoView({ block: "nearest" })), [chosen]);
  return (
    <div
      ref={row}
      class={`item ${props.class ?? ""}`}
      role="option"
      aria-label={id}
      aria-selected={chosen}
      tabIndex={chosen ? 0 : -1}
      onFocus={choose}
      onContextMenu={(event) => menu && openMenu(event, menu())}
    >
      {children}
      {warningsOf(id).length > 0 && <TriangleAlert class="map-warned" role="img" aria-label="Has a warning" />}
    </div>
  );
}

function stepThroughRows(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
  const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
  if (!step || event.altKey) return;
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>("[role=option]")];
  rows[rows.findIndex((row) => row.contains(document.activeElement)) + step]?.focus();
  event.preventDefault();
}

export function List({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="map-list" role="listbox" aria-label={label} onKeyDown={stepThroughRows}>
      {children}
    </div>
  );
}
