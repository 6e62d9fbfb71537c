import type { JSX } from "preact";
import { startDrag } from "./drag";
import { clamp } from "./numbers";
import { TextInput } from "./TextInput";

export interface NumberInputProps {
  label: string;
  /** Undefined shows the placeholder. */
  value: number | undefined;
  /** After typing, an arrow key or a drag. It may give false, as for a <TextInput>. */
  onCommit: (value: number, how: "typed" | "stepped" | "dragged") => unknown;
  /** For each move of a drag, which then ends in `onCommit` or `onCancel`. Without it there is no dragging. */
  onDrag?: (value: number) => unknown;
  onCancel?: () => unknown;
  /** The field was emptied. Without it that is wrong. */
  onClear?: () => unknown;
  /** Of an arrow key, and of a pixel's drag. Shift makes it ten times as much, and Alt a tenth. */
  step?: number;
  /** They bound steps and drags. What is typed is passed on, for the server to judge. */
  min?: number;
  max?: number;
  whole?: boolean;
  unit?: string;
  placeholder?: string;
  disabled?: boolean;
  format?: (value: number) => string;
  parse?: (text: string) => number | undefined;
}

export function formatNumber(value: number): string {
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(4) : value.toFixed(3)));
}

/** A comma may stand for the point. */
export function parseNumber(text: string): number | undefined {
  const value = Number(text.trim().replace(",", ".").replace("−", "-"));
  return text.trim() && Number.isFinite(value) ? value : undefined;
}

export function NumberInput(props: NumberInputProps): JSX.Element {
  const { value, step = 1, min = -Infinity, max = Infinity, format = formatNumber, parse = parseNumber } = props;

  const stride = (event: KeyboardEvent | PointerEvent): number => step * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1);
  const bounded = (raw: number): number => clamp(props.whole ? Math.round(raw) : Number(raw.toFixed(6)), min, max);

  function commit(text: string): unknown {
    if (!text.trim() && props.onClear) return props.onClear();
    const typed = parse(text);
    return typed !== undefined && props.onCommit(typed, "typed");
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    props.onCommit(bounded((value ?? 0) + (event.key === "ArrowUp" ? 1 : -1) * stride(event)), "stepped");
  }

  function onPointerDown(press: PointerEvent): void {
    const input = press.currentTarget as HTMLInputElement;
    if (press.button !== 0 || document.activeElement === input) return;
    press.preventDefault();
    let raw = value ?? 0;
    let lastDx = 0;
    startDrag(press, {
      move(event, dx) {
        raw = clamp(raw + (dx - lastDx) * stride(event), min, max);
        lastDx = dx;
        props.onDrag?.(bounded(raw));
      },
      end: () => props.onDrag && props.onCommit(bounded(raw), "dragged"),
      cancel: () => props.onCancel?.(),
      click() {
        input.focus();
        input.select();
      },
    });
  }

  return (
    <span class={`number ${props.onDrag ? "draggable" : ""}`}>
      <TextInput
        label={props.label}
        value={value === undefined ? "" : format(value)}
        placeholder={props.placeholder}
        disabled={props.disabled}
        onCommit={commit}
        onKeyDown={onKeyDown}
        onPointerDown={onPointerDown}
      />
      {props.unit && <span class="unit">{props.unit}</span>}
    </span>
  );
}
