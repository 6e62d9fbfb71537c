// Editors of what is typed: text, and the kinds of text that can also be chosen from a list.
import { Crosshair, FolderOpen, LayoutTemplate, Type, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { apiGet } from "../../link/http";
import { isObject, type Json } from "../../link/json";
import { chooseFile, type WantedKind } from "../../media/browse";
import { peekEntity } from "../../show/entities";
import { fieldsOf, tableOf } from "../../show/schema";
import { helpOf } from "../../show/titles";
import { notifyOfFailure } from "../../ui/notices";
import { parseNumber } from "../../ui/NumberInput";
import { pick, type Pickable } from "../../ui/Picker";
import { TextInput } from "../../ui/TextInput";
import { Tool } from "../../ui/Tool";
import type { Binding } from "../model/binding";
import { canBeKeyed } from "../model/keying";
import { fetchTemplates } from "../model/templates";
import { common } from "../model/values";
import { axisNames, shortUnit } from "../model/wording";
import { entityOptions } from "./choices";

interface Chooser {
  icon: LucideIcon;
  choose: () => Promise<string | null | undefined>;
}

async function chooseFont(): Promise<string | undefined> {
  const installed = [...new Set(await apiGet<string[]>("editor/fonts"))].sort();
  const families = ["sans-serif", "serif", "monospace", ...installed];
  return pick(
    "The server's fonts",
    families.map((family) => ({ value: family, title: family })),
  );
}

async function chooseTemplate(): Promise<string | undefined> {
  const options = Object.entries(await fetchTemplates())
    .map(([name, components]) => ({ value: name, title: name, help: Object.keys(components).join(", ") }))
    .sort((a, b) => a.title.localeCompare(b.title));
  const none = options.length ? [{ value: "", title: "None" }] : [];
  return pick("Templates", [...none, ...options], "Add a file of templates to the show's own properties first");
}

function liveAddresses(id: string): Pickable[] {
  return [...(peekEntity(id)?.kinds ?? [])].flatMap((component) =>
    fieldsOf(tableOf(component))
      .filter(([name, field]) => canBeKeyed({ component, name, field }))
      .flatMap(([name, field]) =>
        [
          "",
          ...axisNames("", field.length ?? 0).map(
            (letter, axis) => `/${(field.length ?? 0) < 4 ? letter.toLowerCase() : axis}`,
          ),
        ].map((axis) => ({
          value: `${id}/${component}/${name}${axis}`,
          title: `${component}/${name}${axis}`,
          help: helpOf(field),
        })),
      ),
  );
}

async function chooseAddress(): Promise<string | undefined> {
  const id = await pick("Whose field?", entityOptions());
  return id && pick(`Live fields of ${id}`, liveAddresses(id), "It has no live fields");
}

// A table says only that a field is a path. One that is not here is offered every file.
const FILE_KINDS = new Map<string, WantedKind>([
  ["clip/media", "media"],
  ["fx.image/media", "media"],
  ["image/file", "still"],
  ["model/file", "model"],
  ["fx.lut/file", "lut"],
  ["color.output/lut", "lut"],
  ["color/config", "config"],
  ["templates/files", "templates"],
]);

function chooserFor({ field, name, address }: Binding): Chooser | undefined {
  if (field.type === "path") return { icon: FolderOpen, choose: () => chooseFile(FILE_KINDS.get(address) ?? "any") };
  if (field.type === "address") return { icon: Crosshair, choose: chooseAddress };
  if (/(^|_)font$/.test(name)) return { icon: Type, choose: chooseFont };
  return name === "template" ? { icon: LayoutTemplate, choose: chooseTemplate } : undefined;
}

export function TextEditor({ of }: { of: Binding }): JSX.Element {
  const value = common(of.values.map((each) => (typeof each === "string" ? each : "")));
  const chooser = chooserFor(of);
  const set = (text: string): Promise<boolean> => of.set(() => (of.field.optional && !text ? null : text));
  const choose = async (): Promise<unknown> => {
    const chosen = await chooser?.choose();
    return typeof chosen === "string" && set(chosen);
  };
  return (
    <>
      <TextInput
        label={of.label}
        value={value ?? ""}
        placeholder={value === undefined ? "Mixed" : chooser && "None"}
        multiline={/(^|_)text$/.test(of.name) || value?.includes("\n")}
        class={of.name === "password" ? "secret" : undefined}
        onCommit={set}
      />
      {chooser && (
        <Tool icon={chooser.icon} label={`Choose ${of.label}`} onClick={() => choose().catch(notifyOfFailure)} />
      )}
    </>
  );
}

/** A number, or a fraction such as 30000/1001. */
export function RateEditor({ of }: { of: Binding }): JSX.Element {
  const value = common(of.values) as string | number | undefined;
  return (
    <span class="scalar">
      <TextInput
        label={of.label}
        value={String(value ?? "")}
        placeholder="Mixed"
        onCommit={(text) => of.set(() => parseNumber(text) ?? text.trim())}
      />
      <span class="unit">{shortUnit(of.field)}</span>
    </span>
  );
}

// To a merge, such a member means that there is none.
function hasNullMember(value: Json | undefined): boolean {
  return isObject(value) && Object.values(value).some((each) => each === null || hasNullMember(each));
}

export function JsonEditor({ of }: { of: Binding }): JSX.Element {
  const value = common(of.values);

  function commit(text: string): unknown {
    let typed: Json;
    try {
      typed = JSON.parse(text.trim() || "null") as Json;
    } catch {
      return of.refuse('must be JSON, such as 1, true, [1, 2] or "text in quotes"');
    }
    return hasNullMember(typed) ? of.refuse("an object's member cannot be null; leave it out") : of.set(() => typed);
  }

  return (
    <TextInput
      label={of.label}
      class="json"
      multiline
      value={value === undefined || value === null ? "" : JSON.stringify(value, null, isObject(value) ? 1 : 0)}
      placeholder={value === undefined ? "Mixed" : "JSON"}
      onCommit={commit}
    />
  );
}
