import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { useOutsidePress } from "./outside";

export interface TextInputProps {
  label: string;
  value: string;
  /** On Enter, or on leaving it. If it gives false, the text stays, marked as wrong, until it is mended or Esc is pressed. */
  onCommit: (text: string) => unknown;
  placeholder?: string;
  multiline?: boolean;
  disabled?: boolean;
  class?: string;
  name?: string;
  onKeyDown?: (event: KeyboardEvent) => void;
  onPointerDown?: (event: PointerEvent) => void;
}

/** What is being typed is never replaced by a new `value`. */
export function TextInput(props: TextInputProps): JSX.Element {
  const [draft, setDraft] = useState<{ text: string; wrong?: boolean }>();
  const untaken = useRef<string>();
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);

  // The focus leaves only after a press has chosen another thing, which would then be given this text.
  useOutsidePress(input, draft !== undefined, () => void commit());

  async function commit(): Promise<void> {
    const text = untaken.current;
    untaken.current = undefined;
    if (text === undefined) return;
    const wrong = (await props.onCommit(text)) === false;
    if (untaken.current === undefined) setDraft(wrong ? { text, wrong } : undefined);
  }

  function onKeyDown(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
    if (event.isComposing) return;
    props.onKeyDown?.(event);
    if (event.key === "Escape") {
      untaken.current = undefined;
      setDraft(undefined);
    }
    if (event.key === "Escape" || (event.key === "Enter" && !(props.multiline && event.shiftKey))) {
      event.preventDefault();
      event.currentTarget.blur();
    }
  }

  const shared = {
    ref: input,
    class: `input ${props.class ?? ""}`,
    name: props.name,
    "aria-label": props.label,
    "aria-invalid": draft?.wrong,
    value: draft?.text ?? props.value,
    placeholder: props.placeholder,
    disabled: props.disabled,
    spellcheck: false,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => {
      untaken.current = currentTarget.value;
      setDraft({ text: currentTarget.value });
    },
    onBlur: () => void commit(),
    onKeyDown,
    onPointerDown: props.onPointerDown,
  };
  return props.multiline ? (
    <textarea {...shared} rows={Math.min(8, shared.value.split("\n").length)} title="Shift+Enter starts a new line" />
  ) : (
    <input {...shared} type="text" autocomplete="off" />
  );
}

interface SearchInputProps {
  label: string;
  value: string;
  onInput: (text: string) => unknown;
  autofocus?: boolean;
}

export function SearchInput({ label, value, onInput, autofocus }: SearchInputProps): JSX.Element {
  return (
    <input
      class="input"
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      autofocus={autofocus}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}

/** Whether the texts have every word that was searched for. */
export function matchesSearch(search: string, ...texts: string[]): boolean {
  const whole = texts.join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => whole.includes(word));
}
