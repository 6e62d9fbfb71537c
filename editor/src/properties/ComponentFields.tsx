import { X } from "lucide-preact";
import type { JSX } from "preact";
import { isObject, member } from "../link/json";
import { merge } from "../show/edits";
import type { Entity } from "../show/entities";
import { keyedAddresses, keysOf } from "../show/keys";
import { fieldsOf, tableOf } from "../show/schema";
import { Tool } from "../ui/Tool";
import { counted } from "../ui/words";
import { FieldRow } from "./FieldRow";
import { lanesPatch } from "./model/keying";
import { subjectsOf } from "./model/subjects";

interface ComponentFieldsProps {
  ids: readonly string[];
  component: string;
  /** These fields, in this order. */
  only?: readonly string[];
}

/** Also those that no row shows, as their component has gone. */
function KeyList({ subject }: { subject: Entity }): JSX.Element {
  return (
    <>
      {keyedAddresses(subject.id).map((address) => {
        const count = keysOf(subject.id, address).length;
        const remove = (): unknown => merge({ [subject.id]: lanesPatch(subject, [{ address, keys: [] }]) });
        return (
          <div key={address} class="line key-list">
            <span class="clipped grow">{address}</span>
            <span class="dim">{counted(count, "key")}</span>
            <Tool icon={X} label={`Remove the keys of ${address}`} onClick={remove} />
          </div>
        );
      })}
    </>
  );
}

function fieldNames(subjects: readonly Entity[], component: string): string[] {
  const known = fieldsOf(tableOf(component)).map(([name]) => name);
  if (known.includes("")) return known;
  const names = new Set(known);
  for (const { values } of subjects) {
    const given = member(values, component) ?? {};
    if (!isObject(given)) return [""];
    for (const name of Object.keys(given)) names.add(name);
  }
  const refusesParent = ({ kinds, values }: Entity): boolean => kinds.has("layer") && !values.transform?.parent;
  if (component === "transform" && subjects.some(refusesParent)) names.delete("parent");
  return [...names];
}

/** The fields of one component of some entities: those of its table, and then any others that they have. */
export function ComponentFields({ ids, component, only }: ComponentFieldsProps): JSX.Element {
  const subjects = subjectsOf(ids);
  if (component === "keys") {
    const [sole] = subjects;
    if (sole && subjects.length === 1) return <KeyList subject={sole} />;
    return <p class="dim fields-note">Select one of them to list its keys.</p>;
  }
  const names = only ?? fieldNames(subjects, component);
  return (
    <div class="fields">
      {names.map((name) => (
        <FieldRow key={name} ids={ids} component={component} field={name} />
      ))}
      {!names.length && <p class="dim fields-note">It has no fields.</p>}
    </div>
  );
}
