// What an editor is given: a field, or a part of one, across all the entities that are shown.
import type { Json } from "../../link/json";
import type { Field } from "../../show/schema";
import type { Update } from "./patches";
import { addressOf } from "./subjects";
import { fullValue, partOf, withPart, type Path } from "./values";
import type { FieldWriter, Manner } from "./writer";

export interface Binding {
  label: string;
  /** In its table. An item has its list's. */
  name: string;
  field: Field;
  /** Of the whole field, as `component/field`. */
  address: string;
  /** One for each entity. */
  values: readonly Json[];
  /** What it amounts to while it is left out, if that is known. */
  implied?: number;
  /** All the entities are pictures on a canvas, which has no depth. */
  onCanvas: boolean;
  /** Ends a preview too. Says whether it was applied. */
  set: (update: Update, manner?: Manner) => Promise<boolean>;
  /** For each move of a drag. */
  preview: (update: Update) => void;
  cancel: () => void;
  /** Shows at the field why what was typed will not do. */
  refuse: (reason: string) => false;
  /** `fill` gives the whole for an entity where that is null. */
  part: (step: number | string, about: About, fill?: Update) => Binding;
}

type About = Pick<Binding, "label" | "name" | "field">;

export function bindingOf(
  writer: FieldWriter,
  wholes: readonly Json[],
  about: About & Pick<Binding, "implied" | "onCanvas">,
): Binding {
  function bind(own: About, path: Path, values: readonly Json[], lift: (update: Update) => Update): Binding {
    return {
      address: addressOf(writer.slot),
      onCanvas: about.onCanvas,
      ...own,
      values,
      set: (update, manner) => writer.set(wholes, path, lift(update), manner),
      preview: (update) => writer.preview(wholes, path, lift(update)),
      cancel: () => writer.cancel(),
      refuse: (reason) => writer.refuse(reason),
      part(step, inner, fill) {
        const read = (whole: Json): Json => fullValue(inner.field, partOf(whole, [step]));
        return bind(inner, [...path, step], values.map(read), (update) =>
          lift((whole) => {
            const part = update(read(whole));
            return whole === null && fill ? fill(part) : withPart(whole, step, part);
          }),
        );
      },
    };
  }
  return bind(about, [], wholes, (update) => update);
}
