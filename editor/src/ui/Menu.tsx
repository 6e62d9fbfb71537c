import { signal } from "@preact/signals";
import { Check, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { canRun, keyLabel, type Command } from "./commands";

export interface MenuItem extends Command {
  icon?: LucideIcon;
  checked?: boolean;
}

/** Text is a heading, and `"-"` a line. */
export type MenuEntry = MenuItem | string;

const shown = signal<{ x: number; y: number; entries: readonly MenuEntry[] } | undefined>(undefined);

export function openMenuUnder(element: Element, entries: readonly MenuEntry[]): void {
  const { left, bottom } = element.getBoundingClientRect();
  shown.value = { x: left, y: bottom + 2, entries };
}

/** At the pointer for a right click, and otherwise under the element that was used. */
export function openMenu(event: Event, entries: readonly MenuEntry[]): void {
  event.preventDefault();
  if (event instanceof MouseEvent && event.type === "contextmenu")
    shown.value = { x: event.clientX, y: event.clientY, entries };
  else openMenuUnder(event.currentTarget as Element, entries);
}

function moveFocus(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")];
  const at = items.findIndex((item) => item === document.activeElement);
  const onward = [...items.slice(at + 1), ...items.slice(0, at + 1)];
  const startsWithKey = (item: HTMLElement): boolean => item.innerText.toLowerCase().startsWith(event.key);
  const next =
    event.key === "ArrowUp"
      ? items.at(Math.max(at, 0) - 1)
      : event.key === "ArrowDown"
        ? onward[0]
        : onward.find(startsWithKey);
  if (!next) return;
  event.preventDefault();
  next.focus();
}

function Entry({ entry, close }: { entry: MenuEntry; close: () => void }): JSX.Element {
  if (typeof entry === "string") return entry === "-" ? <hr /> : <h3>{entry}</h3>;
  const Icon = entry.checked ? Check : entry.icon;
  const key = entry.keys?.[0];
  return (
    <button
      type="button"
      role={entry.checked === undefined ? "menuitem" : "menuitemcheckbox"}
      aria-label={entry.title}
      aria-checked={entry.checked}
      disabled={!canRun(entry)}
      onClick={() => {
        close();
        entry.run?.();
      }}
    >
      <span class="mark">{Icon && <Icon aria-hidden />}</span>
      <span class="grow">{entry.title}</span>
      {key && <span class="dim">{keyLabel(key)}</span>}
    </button>
  );
}

/** Where the open menu is drawn. */
export function MenuLayer(): JSX.Element | null {
  const box = useRef<HTMLDialogElement>(null);
  const menu = shown.value;
  useLayoutEffect(() => {
    if (!menu || !box.current) return;
    box.current.showModal();
    const { style, offsetWidth, offsetHeight } = box.current;
    style.left = `${Math.max(0, Math.min(menu.x, innerWidth - offsetWidth - 4))}px`;
    style.top = `${Math.max(0, Math.min(menu.y, innerHeight - offsetHeight - 4))}px`;
  }, [menu]);
  if (!menu) return null;
  function close(): void {
    box.current?.close();
    shown.value = undefined;
  }
  return (
    <dialog
      ref={box}
      class="menu"
      onCancel={close}
      onPointerDown={(event) => event.target === box.current && close()}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div role="menu" onKeyDown={moveFocus}>
        {menu.entries.map((entry, at) => (
          <Entry key={at} entry={entry} close={close} />
        ))}
      </div>
    </dialog>
  );
}
