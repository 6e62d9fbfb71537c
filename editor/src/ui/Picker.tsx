import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { openDialog } from "./Dialog";
import { LongList } from "./LongList";
import { clamp } from "./numbers";
import { Empty, NoMatches } from "./Panel";
import { matchesSearch, SearchInput } from "./TextInput";

export interface Pickable {
  value: string;
  title: string;
  help?: string;
}

interface PickerProps {
  options: readonly Pickable[];
  ifEmpty: string;
  close: (value?: string) => void;
}

const ROW_HEIGHT = 26;

function found(options: readonly Pickable[], search: string): Pickable[] {
  const rank = ({ title, value }: Pickable): number =>
    title.toLowerCase().startsWith(search.trim().toLowerCase()) ? 0 : matchesSearch(search, title, value) ? 1 : 2;
  return options
    .filter(({ title, value, help }) => matchesSearch(search, title, value, help ?? ""))
    .sort((a, b) => rank(a) - rank(b));
}

function Picker({ options, ifEmpty, close }: PickerProps): JSX.Element {
  const [{ search, at }, setState] = useState({ search: "", at: 0 });
  const listed = found(options, search);
  const prefix = useId();

  function onKeyDown(event: KeyboardEvent): void {
    const way = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (way && listed.length) setState({ search, at: clamp(at + way, 0, listed.length - 1) });
    else if (event.key === "Escape") close();
    else if (event.key !== "Enter" || event.isComposing) return;
    else if (listed[at]) close(listed[at].value);
    event.preventDefault();
  }

  return (
    <div class="pick-list" onKeyDown={onKeyDown}>
      <SearchInput label="Search" value={search} autofocus onInput={(text) => setState({ search: text, at: 0 })} />
      {listed.length ? (
        <LongList items={listed} rowHeight={ROW_HEIGHT} reveal={at} role="listbox" aria-activedescendant={prefix + at}>
          {({ value, title, help }, index) => (
            <div
              key={value}
              id={prefix + index}
              class="item"
              style={{ height: ROW_HEIGHT }}
              role="option"
              aria-label={title}
              aria-selected={index === at}
              title={help}
              onClick={() => close(value)}
            >
              <span class="clipped">{title}</span>
              <span class="clipped dim grow">{help}</span>
            </div>
          )}
        </LongList>
      ) : options.length ? (
        <NoMatches />
      ) : (
        <Empty title={ifEmpty} />
      )}
    </div>
  );
}

/** A searchable list. Gives the value that was chosen, or undefined. */
export function pick(
  title: string,
  options: readonly Pickable[],
  ifEmpty = "There is nothing to choose",
): Promise<string | undefined> {
  return openDialog<string>(title, ({ close }) => <Picker options={options} ifEmpty={ifEmpty} close={close} />);
}
