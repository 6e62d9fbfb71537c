// A list with a search box above it. The arrow keys move through the list from either.
import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { LongList } from "./LongList";
import { clamp } from "./numbers";
import { NoMatches } from "./Panel";
import { matchesSearch, SearchInput } from "./TextInput";

interface SearchListProps<T> {
  label: string;
  searchLabel: string;
  items: readonly T[];
  rowHeight: number;
  /** Its label, which no other item has. */
  nameOf: (item: T) => string;
  /** What else a search looks at. */
  wordsOf: (item: T) => string;
  /** Names, in the order of their choosing. */
  chosen: readonly string[];
  onChoose: (names: readonly string[]) => unknown;
  multiple?: boolean;
  autofocus?: boolean;
  /** On Enter or a double click. */
  onOpen: (items: readonly T[]) => unknown;
  onDrag?: (event: DragEvent, items: readonly T[]) => unknown;
  onMenu?: (event: Event, items: readonly T[]) => unknown;
  empty?: ComponentChildren;
  children: (item: T) => ComponentChildren;
}

const STEPS = new Map(Object.entries({ ArrowUp: -1, ArrowDown: 1, PageUp: -8, PageDown: 8 }));
const LEAPS = new Map(Object.entries({ Home: -Infinity, End: Infinity }));

function leaveSearch(box: EventTarget | null): void {
  if (box instanceof Element) box.querySelector<HTMLElement>("[role=listbox]")?.focus();
}

export function SearchList<T>({ nameOf, chosen, onChoose, multiple, ...props }: SearchListProps<T>): JSX.Element {
  const [search, setSearch] = useState("");
  const listId = useId();
  const shown = props.items.filter((item) => matchesSearch(search, nameOf(item), props.wordsOf(item)));
  const names = shown.map(nameOf);
  const isChosen = new Set(chosen);
  const picked = shown.filter((item) => isChosen.has(nameOf(item)));
  const current = names.indexOf(chosen.at(-1) ?? "");
  const along = (item: T): readonly T[] => (isChosen.has(nameOf(item)) ? picked : [item]);

  function moveTo(index: number, extend: boolean): void {
    const anchor = extend && multiple ? names.indexOf(chosen[0] ?? "") : -1;
    const from = anchor < 0 ? index : anchor;
    onChoose(from <= index ? names.slice(from, index + 1) : names.slice(index, from + 1).reverse());
  }

  function onClick(event: MouseEvent, name: string): void {
    if (!multiple || !(event.ctrlKey || event.metaKey)) moveTo(names.indexOf(name), event.shiftKey);
    else onChoose(isChosen.has(name) ? chosen.filter((each) => each !== name) : [...chosen, name]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const typing = event.target instanceof HTMLInputElement;
    const step = STEPS.get(event.key) ?? (typing ? undefined : LEAPS.get(event.key));
    if (event.isComposing || event.target instanceof HTMLButtonElement) return;
    // Afterwards keys such as Space are the editor's again, and not text.
    if (typing && (event.key === "Enter" || (event.key === "Escape" && !search))) leaveSearch(event.currentTarget);
    if (!shown.length) return;
    if (step) moveTo(clamp(current + step, 0, shown.length - 1), event.shiftKey);
    else if (event.key === "Enter") props.onOpen(picked.length || !search ? picked : shown.slice(0, 1));
    else if (event.key === "a" && (event.ctrlKey || event.metaKey) && multiple && !typing) onChoose(names);
    else return;
    event.preventDefault();
  }

  return (
    <div class="search-list" onKeyDown={onKeyDown}>
      <SearchInput label={props.searchLabel} value={search} onInput={setSearch} autofocus={props.autofocus} />
      {!shown.length ? (
        props.items.length ? (
          <NoMatches />
        ) : (
          props.empty
        )
      ) : (
        <LongList
          role="listbox"
          tabIndex={0}
          aria-label={props.label}
          aria-multiselectable={multiple}
          aria-activedescendant={current < 0 ? undefined : `${listId}-${current}`}
          items={shown}
          rowHeight={props.rowHeight}
          reveal={current}
          onContextMenu={(event) => event.defaultPrevented || props.onMenu?.(event, picked)}
        >
          {(item, at) => (
            <div
              key={nameOf(item)}
              id={`${listId}-${at}`}
              class="item"
              style={{ height: props.rowHeight }}
              role="option"
              aria-label={nameOf(item)}
              aria-selected={isChosen.has(nameOf(item))}
              draggable={!!props.onDrag}
              onClick={(event) => onClick(event, nameOf(item))}
              onDblClick={() => props.onOpen([item])}
              onDragStart={(event) => props.onDrag?.(event, along(item))}
              onContextMenu={(event) => {
                onChoose(along(item).map(nameOf));
                props.onMenu?.(event, along(item));
              }}
            >
              {props.children(item)}
            </div>
          )}
        </LongList>
      )}
    </div>
  );
}
