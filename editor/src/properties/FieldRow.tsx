import "./fields.css";
import "./editors/editors.css";
import { signal } from "@preact/signals";
import { Radio, RotateCcw } from "lucide-preact";
import type { JSX, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Entity } from "../show/entities";
import { fieldOf } from "../show/schema";
import { titleOf } from "../show/titles";
import { Button } from "../ui/Button";
import { canRun, isTyping } from "../ui/commands";
import { openMenu } from "../ui/Menu";
import { Tool } from "../ui/Tool";
import { ANY_JSON, isNested, ValueEditor } from "./editors/ValueEditor";
import { fieldCommands, MENU_KEY } from "./fieldCommands";
import { KeyButtons } from "./KeyButtons";
import { bindingOf } from "./model/binding";
import { canBeKeyed, keyFrameOf, lanesOf } from "./model/keying";
import { liveField, useLive, type LiveField } from "./model/live";
import { shownValue } from "./model/patches";
import {
  addressOf,
  alikeIn,
  givenIn,
  identityOf,
  originOf,
  subjectsOf,
  type Origin,
  type Slot,
} from "./model/subjects";
import { templateOf, useTemplates } from "./model/templates";
import { common } from "./model/values";
import { describe, valueText } from "./model/wording";
import { FieldWriter } from "./model/writer";

interface FieldRowProps {
  ids: readonly string[];
  component: string;
  field: string;
  /** In place of the field's name. */
  label?: string;
}

/** The field that was last pointed at or focused. */
export const explained = signal<{ label: string; text: string } | undefined>(undefined);

// Callers make a new list of a few ids each time that they draw, and keep a long one.
const MOST_NAMED = 32;

const ORIGINS: readonly Origin[] = ["overriding", "set", "inherited"];
const ORIGIN_NOTES = new Map<Origin, string>([
  ["overriding", "Set here, in place of the template's value."],
  ["inherited", "From the template."],
]);

const DRIVEN_NOTE = "A move or a bake sets it now, so its own value is hidden.";

function isDriven(subject: Entity, slot: Slot, now: LiveField | undefined): boolean {
  return now?.value !== undefined && !lanesOf(subject, slot).length;
}

/** The one that says most, of those that any of them has. */
function originAmong(subjects: readonly Entity[], slot: Slot): Origin {
  const all = new Set(subjects.map((each) => originOf(each, slot)));
  return ORIGINS.find((origin) => all.has(origin)) ?? "default";
}

function resetTip(subjects: readonly Entity[], slot: Slot, origin: Origin): string {
  if (origin !== "overriding") return "Reset to the default (Alt+R)";
  const inherited = common(subjects.map((each) => valueText(givenIn(templateOf(each), slot))));
  return `Reset to the template's ${inherited ?? "value"} (Alt+R)`;
}

interface RowProps {
  ids: readonly string[];
  subjects: readonly Entity[];
  slot: Slot;
  label: string;
}

function Row({ ids, subjects, slot, label }: RowProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [writer] = useState(() => new FieldWriter(ids, slot));
  const [resets, setResets] = useState(0);
  Object.assign(writer, { ids, slot });
  useLive(slot.field.live || slot.field.optional ? ids : [], ids.length > MOST_NAMED ? ids : ids.join("/"));
  useTemplates(subjects.some(({ values }) => values.from));
  // What was being typed when the selection changed still goes to the entities that it was meant for.
  useLayoutEffect(() => {
    const row = box.current;
    return () => {
      writer.gone = true;
      if (isTyping(document.activeElement) && row?.contains(document.activeElement)) document.activeElement.blur();
      writer.cancel();
    };
  }, [writer]);

  const live = liveField(addressOf(slot));
  const draft = writer.draft.value;
  const shown = subjects.map((each) => shownValue(each, slot, { live, frameOf: keyFrameOf }));
  const values = writer.pending.value ?? (draft ? shown.map(draft) : shown);
  const binding = bindingOf(writer, values, {
    label,
    name: slot.name,
    field: slot.field,
    implied: common(subjects.map(({ id }) => live.get(id)?.implied ?? null)) ?? undefined,
    onCanvas: slot.component === "transform" && subjects.every(({ kinds }) => kinds.has("source")),
  });
  const origin = originAmong(subjects, slot);
  const overridden = live.size > 0 && subjects.some(({ id }) => live.get(id)?.overridden);
  const driven = !overridden && live.size > 0 && subjects.some((each) => isDriven(each, slot, live.get(each.id)));
  const unknown = slot.field === ANY_JSON;
  const about = unknown ? "Scrim does not know this here, and keeps it as it is." : describe(slot.field);
  const text = [about, ORIGIN_NOTES.get(origin), driven && DRIVEN_NOTE].filter(Boolean).join(" ");
  const explain = (): unknown => (explained.value = { label, text });

  const reset = async (): Promise<unknown> => (await writer.reset()) && setResets(resets + 1);
  const showMenu = (event: Event): void => openMenu(event, fieldCommands(subjects, writer, reset));

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape" && !draft) writer.discard();
    if (!event.altKey || event.ctrlKey || event.metaKey) return;
    const key = `Alt+${event.code.replace("Key", "")}`;
    const command = fieldCommands(subjects, writer, reset).find(({ keys }) => keys?.includes(key));
    if (key === MENU_KEY) showMenu(event);
    if (!command) return;
    event.preventDefault();
    const { target } = event;
    if (isTyping(target)) {
      target.blur();
      target.focus();
    }
    if (canRun(command)) command.run?.();
  }

  return (
    <div
      ref={box}
      class={`field ${isNested(slot.field) ? "nested" : ""} ${overridden ? "overridden" : driven ? "driven" : ""} ${unknown ? "unknown" : ""}`}
      data-field={addressOf(slot)}
      data-origin={origin}
      onKeyDown={onKeyDown}
      onPointerEnter={explain}
      onFocusCapture={explain}
      onContextMenu={(event) => isTyping(event.target) || showMenu(event)}
    >
      <div class="field-name">
        <button type="button" class="clipped" tabIndex={-1} aria-haspopup="menu" title={text} onClick={showMenu}>
          {label}
        </button>
        {(origin === "set" || origin === "overriding") && (
          <Tool
            icon={RotateCcw}
            label={`Reset ${label}`}
            tip={resetTip(subjects, slot, origin)}
            class="reset"
            hasShortcut
            onClick={reset}
          />
        )}
      </div>
      <div class="field-control">
        <ValueEditor key={resets} of={binding} />
      </div>
      <div class="field-keys">
        {overridden && (
          <Tool
            icon={Radio}
            label={`Release ${label}`}
            tip="A live override hides this field's own value and keys. Click to release it."
            class="release"
            onClick={() => writer.release()}
          />
        )}
        {canBeKeyed(slot) && <KeyButtons subjects={subjects} slot={slot} label={label} writer={writer} />}
      </div>
      {writer.refusal.value && (
        <p class="refusal" role="alert">
          {draft && "Not applied yet: "}
          {writer.refusal.value} {draft && <Button label="Discard" onClick={() => writer.discard()} />}
        </p>
      )}
    </div>
  );
}

/** One field of some entities, with its editor, its reset and its key button. */
export function FieldRow({ ids, component, field: name, label }: FieldRowProps): JSX.Element | null {
  const drawn = useRef<VNode<RowProps>>();
  const subjects = subjectsOf(ids);
  if (!subjects.length) return null;
  const slot = { component, name, field: fieldOf(component, name) ?? ANY_JSON };
  const title = label ?? (slot.field === ANY_JSON ? name || "Value" : titleOf(name || component));
  const key = `${identityOf(subjects)}/${addressOf(slot)}`;
  // The same element is not drawn again, so a drag of one field costs only its own row.
  const old = drawn.current?.key === key ? drawn.current.props : undefined;
  const same = old?.slot.field === slot.field && old.label === title && alikeIn(slot, old.subjects, subjects);
  if (!same) drawn.current = <Row key={key} ids={ids} subjects={subjects} slot={slot} label={title} />;
  return drawn.current ?? null;
}
