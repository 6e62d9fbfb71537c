// What is on the stage, as a tree by parent.
import { computed, effect, signal, untracked, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { followedIds } from "../show/entities";
import { select, selectByClick } from "../show/selection";
import { AddButton } from "../ui/AddButton";
import { startDrag } from "../ui/drag";
import { LongList } from "../ui/LongList";
import { openMenu } from "../ui/Menu";
import { Empty, NoMatches, Panel } from "../ui/Panel";
import { matchesSearch, SearchInput } from "../ui/TextInput";
import { addMenu } from "./adding";
import { reparent } from "./arranging";
import { stage } from "./commands";
import { kindOf, OutlinerRow, type Row } from "./OutlinerRow";
import { ancestorsOf, childrenOf, parentOf, stageIds, stageSelection, withDescendants } from "./tree";
import { view } from "./viewCommands";

const ROW_HEIGHT = 24;

const search = signal("");
const folded = followedIds();

/** A search shows what it finds, with all that this is fixed to. */
const rows = computed(() => {
  const found = search.value.trim() && stageIds.value.filter((id) => matchesSearch(search.value, id, kindOf(id)[0]));
  const listed = found ? new Set(found.flatMap((id) => [id, ...ancestorsOf(id)])) : undefined;
  const shut = new Set(folded.value);
  const all: Row[] = [];
  function addChildren(parent: string, depth: number): void {
    for (const id of childrenOf.value.get(parent) ?? []) {
      if (listed && !listed.has(id)) continue;
      const open = childrenOf.value.has(id) ? !!listed || !shut.has(id) : undefined;
      all.push({ id, depth, open });
      if (open) addChildren(id, depth + 1);
    }
  }
  addChildren("", 0);
  return all;
});

function fold(ids: readonly string[], shut: boolean): void {
  const others = folded.peek().filter((id) => !ids.includes(id));
  folded.value = shut ? [...others, ...ids] : others;
}

/** The row of what was selected last. */
function currentRow(): number {
  const last = stageSelection.value.at(-1);
  return rows.value.findIndex(({ id }) => id === last);
}

function selectByRow(index: number, event: MouseEvent): void {
  const from = currentRow();
  const ids = rows.value.map(({ id }) => id);
  if (!event.shiftKey || from < 0) return selectByClick(ids[index] ?? "", event);
  select(from <= index ? ids.slice(from, index + 1).reverse() : ids.slice(index, from + 1));
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
  const at = currentRow();
  const row = rows.value[at];
  const steps: Record<string, number> = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.value.length - 1 };
  const next = rows.value[steps[event.key] ?? -1]?.id;
  if (next !== undefined) {
    select(event.shiftKey ? [...stageSelection.value.filter((id) => id !== next), next] : [next]);
  } else if (row && event.key === "ArrowRight") {
    fold([row.id], false);
  } else if (row && event.key === "ArrowLeft") {
    if (row.open) fold([row.id], true);
    else select([parentOf(row.id) || row.id]);
  }
  if (/^(Arrow|Home|End)/.test(event.key)) event.preventDefault();
}

/** The id of the row under the pointer, "" for the space below the rows, or undefined. */
function parentUnder({ clientX, clientY }: PointerEvent): string | undefined {
  const under = document.elementFromPoint(clientX, clientY);
  return under?.closest(".outliner") ? (under.closest<HTMLElement>(".outliner-row")?.dataset.id ?? "") : undefined;
}

function Tree(): JSX.Element {
  const receiver = useSignal<string | undefined>(undefined);
  const selected = new Set(stageSelection.value);
  const current = currentRow();
  useEffect(
    () =>
      effect(() => {
        const last = stageSelection.value.at(-1);
        if (last !== undefined) untracked(() => fold(ancestorsOf(last), false));
      }),
    [],
  );

  function press(event: PointerEvent, id: string, index: number): void {
    const dragged = selected.has(id) ? [...selected] : [id];
    const carried = new Set(withDescendants(dragged));
    startDrag(event, {
      slack: 6,
      click: (release) => selectByRow(index, release),
      move(moved) {
        const under = parentUnder(moved);
        receiver.value = under !== undefined && carried.has(under) ? undefined : under;
      },
      end() {
        if (receiver.value !== undefined) void reparent(dragged, receiver.value);
        receiver.value = undefined;
      },
      cancel: () => (receiver.value = undefined),
    });
  }

  function showMenu(event: MouseEvent, id: string): void {
    if (!selected.has(id)) select([id]);
    openMenu(event, [view.frame, "-", stage.rename, stage.duplicate, stage.group, stage.parent, "-", stage.remove]);
  }

  return (
    <LongList
      class={`outliner ${receiver.value === "" ? "receives" : ""}`}
      role="tree"
      aria-label="On the stage"
      aria-multiselectable
      aria-activedescendant={current < 0 ? undefined : `stage-row-${current}`}
      tabIndex={0}
      items={rows.value}
      rowHeight={ROW_HEIGHT}
      reveal={current}
      onKeyDown={onKeyDown}
    >
      {(row, index) => (
        <OutlinerRow
          key={row.id}
          {...row}
          elementId={`stage-row-${index}`}
          selected={selected.has(row.id)}
          receives={receiver.value === row.id}
          onFold={() => fold([row.id], row.open === true)}
          onPointerDown={(event) => press(event, row.id, index)}
          onContextMenu={(event) => showMenu(event, row.id)}
        />
      )}
    </LongList>
  );
}

export function Outliner(): JSX.Element {
  return (
    <Panel name="Outliner" tools={<AddButton tip="Add to the stage" entries={addMenu} />}>
      <div class="outliner-search">
        <SearchInput label="Search the stage" value={search.value} onInput={(text) => (search.value = text)} />
      </div>
      {rows.value.length ? (
        <Tree />
      ) : stageIds.value.length ? (
        <NoMatches />
      ) : (
        <Empty title="The stage is empty">
          <p>Add a screen, and then a projector to light it.</p>
        </Empty>
      )}
    </Panel>
  );
}
