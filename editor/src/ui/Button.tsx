import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { canRun, keyLabel, type Command } from "./commands";

interface ButtonProps {
  /** By default the command's title. */
  label?: string;
  /** With an icon, the label is only a tip unless `showLabel` is set. */
  icon?: LucideIcon;
  showLabel?: boolean;
  command?: Command;
  onClick?: (event: MouseEvent) => unknown;
  /** Makes it a switch. */
  pressed?: boolean;
  disabled?: boolean;
  kind?: "primary" | "go" | "danger";
  tip?: string;
  class?: string;
}

export function Button({ icon: Icon, command, ...props }: ButtonProps): JSX.Element {
  const label = props.label ?? command?.title ?? "";
  const key = command?.keys?.[0];
  const bare = Icon && !props.showLabel;
  return (
    <button
      type="button"
      class={`button ${bare ? "bare" : ""} ${props.kind ?? ""} ${props.class ?? ""}`}
      aria-label={label}
      aria-pressed={props.pressed}
      title={(props.tip ?? command?.title ?? label) + (key ? ` (${keyLabel(key)})` : "")}
      disabled={props.disabled === true || (command && !canRun(command))}
      onClick={(event) => (props.onClick ? props.onClick(event) : command?.run?.())}
    >
      {Icon && <Icon aria-hidden />}
      {!bare && <span>{label}</span>}
    </button>
  );
}
