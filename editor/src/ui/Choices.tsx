// Controls that choose among a few things.
import type { JSX } from "preact";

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

/** A value that is not among the options is shown all the same. */
export function Select<T extends string>({ label, value, options, onChange, disabled }: ChoiceProps<T>): JSX.Element {
  const all = pairs(options);
  return (
    <select
      class="input"
      aria-label={label}
      value={value}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.value as T)}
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
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        aria-label={label}
        checked={checked === true}
        indeterminate={checked === undefined}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {!hideLabel && label}
    </label>
  );
}
