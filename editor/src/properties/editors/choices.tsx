// Editors that choose among given things.
import type { JSX } from "preact";
import { allEntities, idsWith, revision } from "../../show/entities";
import { choicesOf } from "../../show/titles";
import { Checkbox, Select } from "../../ui/Choices";
import { pick, type Pickable } from "../../ui/Picker";
import { naturalOrder } from "../../ui/words";
import type { Binding } from "../model/binding";
import { isDefining } from "../model/components";
import { common } from "../model/values";
import { nullMeaning } from "../model/wording";

// No id has a slash.
const MIXED = "/";
const MOST_IN_A_MENU = 40;

export function BoolEditor({ of }: { of: Binding }): JSX.Element {
  const checked = common(of.values.map((value) => value === true));
  return <Checkbox label={of.label} hideLabel checked={checked} onChange={(on) => of.set(() => on)} />;
}

function Menu({ of, options }: { of: Binding; options: readonly (readonly [string, string])[] }): JSX.Element {
  const value = common(of.values.map((each) => (typeof each === "string" ? each : "")));
  return (
    <Select
      label={of.label}
      value={value ?? MIXED}
      options={value === undefined ? [[MIXED, "Mixed"], ...options] : options}
      onChange={(chosen) => chosen !== MIXED && of.set(() => chosen || null)}
    />
  );
}

export function ChoiceEditor({ of }: { of: Binding }): JSX.Element {
  return <Menu of={of} options={choicesOf(of.field)} />;
}

/** The lasting entities, with what each is. */
export function entityOptions(ids?: readonly string[]): Pickable[] {
  const wanted = ids && new Set(ids);
  return [...allEntities()]
    .filter(({ id, set }) => set && (wanted?.has(id) ?? true))
    .map(({ id, values }) => ({ value: id, title: id, help: Object.keys(values).find(isDefining) }))
    .sort((a, b) => naturalOrder(a.title, b.title));
}

export function ReferenceEditor({ of }: { of: Binding }): JSX.Element {
  const { target } = of.field;
  const value = common(of.values);
  const none = nullMeaning(of.field);
  const ids = target === undefined ? undefined : idsWith(target);
  if (!ids) void revision.value;
  const exists = (id: string): boolean => ids?.includes(id) ?? [...allEntities()].some((each) => each.id === id);
  const lost = typeof value === "string" && !exists(value) ? value : undefined;
  const lostTitle = `${lost} (${target === undefined ? "missing" : `no such ${target}`})`;
  if (ids && ids.length <= MOST_IN_A_MENU) {
    const options = ids.map((id) => [id, id] as const);
    return (
      <Menu of={of} options={[["", none], ...(lost === undefined ? [] : [[lost, lostTitle] as const]), ...options]} />
    );
  }

  async function choose(): Promise<void> {
    const chosen = await pick(of.label, [{ value: "", title: none }, ...entityOptions(ids)]);
    if (chosen !== undefined) await of.set(() => chosen || null);
  }

  return (
    <button type="button" class="input clipped chooser" aria-label={of.label} onClick={() => void choose()}>
      {value === undefined ? "Mixed" : lost !== undefined ? lostTitle : typeof value === "string" ? value : none}
    </button>
  );
}
