import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

interface ToolProps {
  label: string;
  icon: LucideIcon;
  onClick: (event: MouseEvent) => unknown;
  tip?: string;
  class?: string;
  pressed?: boolean | "mixed";
  disabled?: boolean;
  /** Tab passes it by, as a shortcut does the same. */
  hasShortcut?: boolean;
}

/** A button that is small enough to stand in a field's row. */
export function Tool({ icon: Icon, label, ...props }: ToolProps): JSX.Element {
  return (
    <button
      type="button"
      class={`field-tool ${props.class ?? ""}`}
      aria-label={label}
      aria-pressed={props.pressed}
      title={props.tip ?? label}
      disabled={props.disabled}
      tabIndex={props.hasShortcut ? -1 : undefined}
      onClick={props.onClick}
    >
      <Icon aria-hidden />
    </button>
  );
}
