// Controls that choose among a few things.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

/** A value, or a value and how it is shown. */
type Option<T extends string> = T | readonly [value: T, title: string];

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  options: readonly Option<T>[];
  onChange: (value: T) => unknown;
  disabled?: boolean;
}

function pairs<T extends string>(options: readonly Option<T>[]): (readonly [T, string])[] {
  return options.map((option) => (typeof option === "string" ? [option, option] : option));
}

/** The browser shows a choice at once. If that is refused nothing changes, so only drawing again takes it back. */
function useRedrawAfter(): (change: unknown) => void {
  const [, redraw] = useState({});
  return (change) => void Promise.resolve(change).finally(() => redraw({}));
}

/** A value that is not among the options is shown all the same. */
export function Select<T extends string>({ label, value, options, onChange, disabled }: ChoiceProps<T>): JSX.Element {
  const all = pairs(options);
  const redrawAfter = useRedrawAfter();
  return (
    <select
      class="input"
      aria-label={label}
      value={value}
      disabled={disabled}
      onChange={(event) => redrawAfter(onChange(event.currentTarget.value as T))}
    >
      {!all.some(([each]) => each === value) && <option value={value}>{value}</option>}
      {all.map(([each, title]) => (
        <option key={each} value={each}>
          {title}
        </option>
      ))}
    </select>
  );
}

export function Tabs<T extends string>({ label, value, options, onChange, disabled }: ChoiceProps<T>): JSX.Element {
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {pairs(options).map(([each, title]) => (
        <button
          key={each}
          type="button"
          role="tab"
          aria-selected={each === value}
          disabled={disabled}
          onClick={() => onChange(each)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}

interface CheckboxProps {
  label: string;
  /** Undefined is mixed. */
  checked: boolean | undefined;
  onChange: (checked: boolean) => unknown;
  hideLabel?: boolean;
}

export function Checkbox({ label, checked, onChange, hideLabel }: CheckboxProps): JSX.Element {
  const redrawAfter = useRedrawAfter();
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        aria-label={label}
        checked={checked === true}
        indeterminate={checked === undefined}
        onChange={(event) => redrawAfter(onChange(event.currentTarget.checked))}
      />
      {!hideLabel && label}
    </label>
  );
}
