// Editors of numbers, vectors and quads.
import type { JSX } from "preact";
import type { Json } from "../../link/json";
import type { Field } from "../../show/schema";
import { parseTime, timecode } from "../../show/time";
import { formatNumber, NumberInput, parseNumber } from "../../ui/NumberInput";
import { clamp } from "../../ui/numbers";
import type { Binding } from "../model/binding";
import { common } from "../model/values";
import { axisNames, shortUnit } from "../model/wording";
import { hasSlider, Slider } from "./Slider";

const CORNERS = ["Top left", "Top right", "Bottom right", "Bottom left"];

function stepOf({ type, unit, min = -Infinity, max = Infinity }: Field): number {
  if (type === "integer" || /pixels|degrees/.test(unit ?? "")) return 1;
  return max - min <= 0.5 ? 0.001 : 0.01;
}

/** Mixed values are stepped together, each from where it is. One that is left out moves from what it amounts to. */
export function NumberBox({ of, onClear }: { of: Binding; onClear?: () => unknown }): JSX.Element {
  const { field, implied } = of;
  const value = common(of.values);
  const isTime = field.unit === "frames";
  const hint = value === undefined ? "Mixed" : implied === undefined ? "Auto" : `Auto: ${formatNumber(implied)}`;
  const { min = -Infinity, max = Infinity } = field;

  function parse(text: string): number | undefined {
    const typed = isTime ? parseTime(text) : parseNumber(text);
    const wanted = isTime ? "frames, seconds or timecode, such as 90, 3s or 3:00" : "a number";
    if (typed === undefined) of.refuse(`must be ${wanted}, not "${text}"`);
    return typed;
  }

  const nudged = (by: number) => (old: Json) =>
    typeof old === "number" ? clamp(Number((old + by).toFixed(6)), min, max) : old;
  const shared = { label: of.label, step: stepOf(field), whole: field.type === "integer", placeholder: hint, parse };
  const clear = onClear ?? (field.optional ? () => of.set(() => null) : undefined);
  if (value === undefined) {
    return (
      <NumberInput
        {...shared}
        value={undefined}
        onCommit={(number, how) => (how === "typed" ? of.set(() => number) : of.set(nudged(number), "stepped"))}
        onClear={clear}
      />
    );
  }
  return (
    <NumberInput
      {...shared}
      value={typeof value === "number" ? value : implied}
      format={value === null ? () => "" : undefined}
      min={min}
      max={max}
      onCommit={(number, how) => of.set(() => number, how === "stepped" ? how : undefined)}
      onDrag={(number) => of.preview(() => number)}
      onCancel={of.cancel}
      onClear={clear}
    />
  );
}

function Unit({ field }: { field: Field }): JSX.Element | null {
  return field.unit ? (
    <span class="unit clipped" title={field.unit}>
      {shortUnit(field)}
    </span>
  ) : null;
}

function Scalar({ of }: { of: Binding }): JSX.Element {
  const frames = of.field.unit === "frames" ? (common(of.values) ?? of.implied) : undefined;
  return (
    <>
      {hasSlider(of.field) && <Slider of={of} />}
      <span class="scalar" style={{ "--unit-letters": shortUnit(of.field)?.length ?? 0 }}>
        <NumberBox of={of} />
        {typeof frames === "number" ? <span class="unit">{timecode(frames)}</span> : <Unit field={of.field} />}
      </span>
    </>
  );
}

export function axisOf(of: Binding, axis: number, label: string): Binding {
  const field = { ...of.field, type: of.field.type === "integer" ? "integer" : "number", length: undefined };
  const fill = (part: Json): number[] => Array.from({ length: of.field.length ?? 0 }, () => Number(part));
  return of.part(axis, { label, name: of.name, field: { ...field, default: null, optional: false } }, fill);
}

function Vector({ of }: { of: Binding }): JSX.Element {
  const { field, name, label } = of;
  const turnsFlat = of.onCanvas && name === "rotation" && field.length === 3;
  const axes = [...axisNames(name, field.length ?? 0).entries()].filter(([axis]) =>
    turnsFlat ? axis === 2 : !(of.onCanvas && field.flat && axis === 2),
  );
  return (
    <>
      {axes.map(([axis, letter]) => (
        <span key={axis} class="axis" data-axis={letter}>
          <NumberBox
            of={axisOf(of, axis, `${label} ${letter}`)}
            onClear={field.optional ? () => of.set(() => null) : undefined}
          />
        </span>
      ))}
      <Unit field={field} />
    </>
  );
}

export function NumbersEditor({ of }: { of: Binding }): JSX.Element {
  return of.field.length ? <Vector of={of} /> : <Scalar of={of} />;
}

export function QuadEditor({ of }: { of: Binding }): JSX.Element {
  const field = { ...of.field, type: "number", length: 2 };
  return (
    <div class="field-nest">
      {CORNERS.map((corner, at) => (
        <div key={corner} class="field-member">
          <span class="clipped dim">{corner}</span>
          <div class="field-control">
            <Vector of={of.part(at, { label: corner, name: "", field })} />
          </div>
        </div>
      ))}
    </div>
  );
}
