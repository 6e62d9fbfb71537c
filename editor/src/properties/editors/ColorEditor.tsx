import type { JSX } from "preact";
import type { Json } from "../../link/json";
import { plainValue } from "../../show/schema";
import { clamp } from "../../ui/numbers";
import { TextInput } from "../../ui/TextInput";
import type { Binding } from "../model/binding";
import type { Update } from "../model/patches";
import { asList, common } from "../model/values";
import { axisOf, NumberBox } from "./numbers";

function hexOf(color: Json): string {
  const codes = asList(color)
    .slice(0, 3)
    .map((part) => Math.round(clamp(Number(part), 0, 1) * 255));
  return codes.length ? `#${codes.map((code) => code.toString(16).padStart(2, "0")).join("")}` : "";
}

export function ColorEditor({ of }: { of: Binding }): JSX.Element {
  const hex = common(of.values.map(hexOf));

  /** Six digits leave each entity its alpha. */
  const painted =
    (digits: string): Update =>
    (old) => {
      const parts = asList(plainValue(of.field, `#${digits}`)).map((part) => Number(Number(part).toFixed(4)));
      return digits.length === 8 ? parts : [...parts.slice(0, 3), asList(old)[3] ?? 1];
    };

  function commit(text: string): unknown {
    if (!text.trim() && of.field.optional) return of.set(() => null);
    const digits = /^#?([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.exec(text.trim())?.[1];
    if (!digits) return of.refuse(`must be a colour such as #ff8800 or #ff880080, not "${text}"`);
    return of.set(painted(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits));
  }

  const alpha = axisOf(of, 3, `${of.label} alpha`);
  return (
    <>
      <span class="swatch">
        <input
          type="color"
          aria-label={`${of.label} picker`}
          value={hex || "#000000"}
          style={{ opacity: hex ? Number(common(alpha.values) ?? 1) : 0 }}
          onInput={(event) => of.preview(painted(event.currentTarget.value.slice(1)))}
          onChange={(event) => void of.set(painted(event.currentTarget.value.slice(1)))}
          onBlur={of.cancel}
        />
      </span>
      <TextInput
        label={of.label}
        value={hex ?? ""}
        placeholder={hex === undefined ? "Mixed" : "None"}
        onCommit={commit}
      />
      {!of.values.includes(null) && (
        <span class="axis alpha" data-axis="A">
          <NumberBox of={{ ...alpha, field: { ...alpha.field, min: 0, max: 1 } }} />
        </span>
      )}
    </>
  );
}
