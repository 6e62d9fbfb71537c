// What keys do. Commands are defined as modules load, so that the list of shortcuts has them all.
import { signal } from "@preact/signals";
import { locked } from "../show/edits";
import { workspace, type WorkspaceName } from "./workspace";

export interface Command {
  title: string;
  /** Such as "S", "Ctrl+Shift+Z", "Space", "Alt+ArrowLeft" or "?". Ctrl is Cmd on a Mac. */
  keys?: readonly string[];
  /** Without it, the command is only listed: its keys are heard elsewhere, or it is done with the pointer. */
  run?: (event?: KeyboardEvent) => unknown;
  enabled?: () => boolean;
  /** It works only in these workspaces. */
  workspaces?: readonly WorkspaceName[];
  /** It works only while the <Panel> of this name was the last one used, and then comes before others. */
  panel?: string;
  /** It edits nothing, so it works while editing is locked. */
  whileLocked?: boolean;
  /** It works in a text field too, whose text is taken first. */
  whileTyping?: boolean;
  /** A held key repeats it. */
  repeats?: boolean;
}

export const commandGroups = new Map<string, Command[]>();

/** The name of the panel that was last clicked or focused. */
export const activePanel = signal("");

/** Lists commands under a heading, each with whatever `shared` has. Returns them, for buttons and menus. */
export function defineCommands<Name extends string>(
  heading: string,
  commands: Record<Name, Command>,
  shared: Partial<Command> = {},
): Record<Name, Command> {
  const whole = Object.entries<Command>(commands).map(([name, each]) => [name, { ...shared, ...each }] as const);
  commandGroups.set(heading, [...(commandGroups.get(heading) ?? []), ...whole.map(([, each]) => each)]);
  return Object.fromEntries(whole) as Record<Name, Command>;
}

function isUnlocked(command: Command): boolean {
  return command.whileLocked === true || !locked.value;
}

function isOfWorkspace({ workspaces }: Command): boolean {
  return workspaces?.includes(workspace.value) ?? true;
}

/** Whether its keys could work in the workspace that is showing. */
export function isOffered(command: Command): boolean {
  return isOfWorkspace(command) && isUnlocked(command);
}

export function canRun(command: Command): boolean {
  return !!command.run && isUnlocked(command) && (command.enabled?.() ?? true);
}

const ARROWS: Record<string, string> = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

/** As it is shown to people. */
export function keyLabel(key: string): string {
  const label = key.replace(/Arrow(\w+)/, (_, way: string) => ARROWS[way] ?? way).replace("Escape", "Esc");
  return /Mac|iPad/.test(navigator.userAgent) ? label.replace("Ctrl+", "⌘") : label;
}

function keyOf(event: KeyboardEvent): string[] {
  const held = (shift: boolean): string =>
    (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.altKey ? "Alt+" : "") + (shift ? "Shift+" : "");
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  // Whether a sign needs Shift depends on the keyboard. Where a key is not a Latin letter, its place counts too.
  const isSign = /^[^A-Z]$/.test(key);
  const place = isSign ? /^(?:Key|Digit)(.)$/.exec(event.code)?.[1] : undefined;
  return [held(event.shiftKey && !isSign) + key, ...(place ? [held(event.shiftKey) + place] : [])];
}

export function isTyping(target: EventTarget | null): target is HTMLElement {
  return (
    target instanceof Element && target.matches("textarea, input:not([type=checkbox], [type=range], [type=color])")
  );
}

// These keys mean something of their own to a control that has the focus.
function isControlsOwn({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (key === "Enter") return target.matches("button, a, select, summary");
  if (key === " ") return target.matches("input");
  return /^(Arrow|Home|End|Page)/.test(key) && target.matches("select, input");
}

/** The page's listener. An element that uses a key itself calls `preventDefault`. */
export function obeyKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || document.querySelector("dialog[open]")) return;
  if (isControlsOwn(event)) return;
  const typing = isTyping(event.target);
  const rank = (each: Command): number => (each.panel ? 2 : each.workspaces ? 1 : 0);
  const here = [...commandGroups.values()]
    .flat()
    .filter((each) => isOfWorkspace(each) && (!typing || each.whileTyping))
    .filter((each) => each.run && (each.panel ?? activePanel.value) === activePanel.value)
    .sort((a, b) => rank(b) - rank(a));
  const bound = keyOf(event).flatMap((key) => here.filter((each) => each.keys?.includes(key)));
  const command = bound.find(canRun);
  // With nothing to do, Tab still moves the focus; but Ctrl+S must never be the browser's.
  if (command || (bound.length && event.key !== "Tab")) event.preventDefault();
  if (!command || (event.repeat && !command.repeats)) return;
  if (isTyping(event.target)) event.target.blur();
  command.run?.(event);
}
