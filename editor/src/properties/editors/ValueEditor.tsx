// The editor for each type of the field tables. Those that hold other values are here, as they come back to it.
import { ArrowUp, Plus, X } from "lucide-preact";
import type { FunctionComponent, JSX } from "preact";
import { useState } from "preact/hooks";
import { isObject, type Json, type JsonObject } from "../../link/json";
import { fieldsOf, type Field } from "../../show/schema";
import { titleOf } from "../../show/titles";
import { Button } from "../../ui/Button";
import { TextInput } from "../../ui/TextInput";
import { Tool } from "../../ui/Tool";
import type { Binding } from "../model/binding";
import { asList, common, moved } from "../model/values";
import { describe } from "../model/wording";
import { BoolEditor, ChoiceEditor, ReferenceEditor } from "./choices";
import { ColorEditor } from "./ColorEditor";
import { NumbersEditor, QuadEditor } from "./numbers";
import { JsonEditor, RateEditor, TextEditor } from "./texts";

interface Props {
  of: Binding;
}

const PAGE = 12;

export const ANY_JSON: Field = { type: "json", live: false };

/** For values whose shapes differ, so that there are no parts to show side by side. */
function Mixed({ of }: Props): JSX.Element {
  return (
    <div class="line dim">
      Mixed
      <Button label="Use the first for all" onClick={() => of.set(() => of.values[0] ?? null)} />
    </div>
  );
}

function Member({ of }: Props): JSX.Element {
  return (
    <div class={`field-member ${isNested(of.field) ? "nested" : ""}`}>
      <span class="clipped dim" title={describe(of.field)}>
        {titleOf(of.name)}
      </span>
      <div class="field-control">
        <ValueEditor of={of} />
      </div>
    </div>
  );
}

function RecordEditor({ of }: Props): JSX.Element {
  const known = fieldsOf(of.field);
  const given = of.values.flatMap((each) => (isObject(each) ? Object.keys(each) : []));
  const unknown = [...new Set(given)].filter((name) => !known.some(([each]) => each === name));
  return (
    <div class="field-nest">
      {[...known, ...unknown.map((name) => [name, ANY_JSON] as const)].map(([name, field], at) => (
        <Member
          key={name}
          of={of.part(of.field.type === "tuple" ? at : name, { label: `${of.label} ${name}`, name, field })}
        />
      ))}
    </div>
  );
}

function ListEditor({ of }: Props): JSX.Element {
  const [most, setMost] = useState(PAGE);
  const field = of.field.items ?? ANY_JSON;
  const count = common(of.values.map((each) => asList(each).length));
  if (count === undefined) return <Mixed of={of} />;
  const change = (update: (items: readonly Json[]) => Json[]): unknown =>
    of.set((old) => update(asList(old)), "building");

  // A copy of the last is a better start than zeros, unless it would name the same thing twice.
  async function add(): Promise<void> {
    const names = ["reference", "path", "text"].includes(field.type);
    setMost(Math.max(most, (count ?? 0) + 1));
    await change((items) => [...items, (names ? undefined : items.at(-1)) ?? field.default ?? null]);
  }

  return (
    <div class="field-nest">
      {Array.from({ length: Math.min(count, most) }, (_, at) => {
        const label = `${of.label} ${at + 1}`;
        return (
          <div key={at} class="field-item">
            <span class="dim">{at + 1}</span>
            <div class="field-control">
              <ValueEditor of={of.part(at, { label, name: of.name, field })} />
            </div>
            <Tool
              icon={ArrowUp}
              label={`Move ${label} up`}
              disabled={!at}
              onClick={() => change((items) => moved(items, at, at - 1))}
            />
            <Tool
              icon={X}
              label={`Remove ${label}`}
              onClick={() => change((items) => items.filter((_item, each) => each !== at))}
            />
          </div>
        );
      })}
      <div class="line">
        <Tool icon={Plus} label={`Add to ${of.label}`} onClick={add} />
        {!count && <span class="dim">Empty</span>}
        {count > most && <Button label={`${count - most} more`} onClick={() => setMost(most + 8 * PAGE)} />}
      </div>
    </div>
  );
}

function MapEditor({ of }: Props): JSX.Element {
  const field = of.field.items ?? ANY_JSON;
  const entriesOf = (value: Json): [string, Json | undefined][] => Object.entries(isObject(value) ? value : {});
  const names = common(
    of.values.map((each) =>
      entriesOf(each)
        .map(([name]) => name)
        .sort(),
    ),
  );
  if (!names) return <Mixed of={of} />;
  const change = (update: (entries: [string, Json | undefined][]) => [string, Json | undefined][]): Promise<boolean> =>
    of.set((old): JsonObject => Object.fromEntries(update(entriesOf(old))), "building");

  function name(from: string | undefined, to: string): unknown {
    if (to === (from ?? "")) return true;
    if (!to || names?.includes(to)) return of.refuse(to ? `it has "${to}" already` : "an entry needs a name");
    if (from === undefined) return change((entries) => [...entries, [to, field.default ?? ""]]);
    return change((entries) => entries.map(([each, value]) => [each === from ? to : each, value]));
  }

  return (
    <div class="field-nest">
      {names.map((each) => (
        <div key={each} class="field-item">
          <TextInput label={`Name of ${each}`} class="entry-name" value={each} onCommit={(to) => name(each, to)} />
          <div class="field-control">
            <ValueEditor of={of.part(each, { label: `${of.label} ${each}`, name: each, field })} />
          </div>
          <Tool
            icon={X}
            label={`Remove ${of.label} ${each}`}
            onClick={() => change((entries) => entries.filter(([other]) => other !== each))}
          />
        </div>
      ))}
      <TextInput label={`Add to ${of.label}`} value="" placeholder="New name" onCommit={(to) => name(undefined, to)} />
    </div>
  );
}

const NESTED = new Map<string, FunctionComponent<Props>>([
  ["list", ListEditor],
  ["map", MapEditor],
  ["record", RecordEditor],
  ["tuple", RecordEditor],
  ["quad", QuadEditor],
]);
const PLAIN = new Map<string, FunctionComponent<Props>>([
  ["number", NumbersEditor],
  ["integer", NumbersEditor],
  ["color", ColorEditor],
  ["bool", BoolEditor],
  ["choice", ChoiceEditor],
  ["reference", ReferenceEditor],
  ["text", TextEditor],
  ["path", TextEditor],
  ["address", TextEditor],
  ["rate", RateEditor],
]);

/** Whether its editor needs the whole width, under its label. */
export function isNested(field: Field): boolean {
  return NESTED.has(field.type);
}

/** A type that is not known here can still be edited as JSON. */
export function ValueEditor({ of }: Props): JSX.Element {
  const Editor = PLAIN.get(of.field.type) ?? NESTED.get(of.field.type) ?? JsonEditor;
  return <Editor of={of} />;
}
