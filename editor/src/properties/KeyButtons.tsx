import { ChevronLeft, ChevronRight, Diamond } from "lucide-preact";
import type { JSX } from "preact";
import type { Entity } from "../show/entities";
import { keyOrigin } from "../show/keys";
import { command, seek, timeline } from "../show/transport";
import { Tool } from "../ui/Tool";
import { keyFrameOf, lanesOf, timelineOf } from "./model/keying";
import type { Slot } from "./model/subjects";
import type { FieldWriter } from "./model/writer";

type KeyState = "none" | "keyed" | "here";

/** `here` only if every one of them has a key at the playhead. */
export function keyStateOf(subjects: readonly Entity[], slot: Slot): KeyState {
  if (!subjects.some((each) => lanesOf(each, slot).length)) return "none";
  const isHere = (each: Entity): boolean =>
    lanesOf(each, slot).some(({ keys }) => keys.some(([frame]) => frame === keyFrameOf(each.id)));
  return subjects.every(isHere) ? "here" : "keyed";
}

export function toggleKey(writer: FieldWriter, state: KeyState): Promise<boolean> {
  return state === "here" ? writer.removeKeys("here") : writer.addKey();
}

/** What moves the playhead to the nearest key that way, if there is one. Keys before frame 0 cannot be reached. */
export function stepToKey(subjects: readonly Entity[], slot: Slot, way: 1 | -1): (() => unknown) | undefined {
  let best: { id: string; frame: number; distance: number } | undefined;
  for (const subject of subjects) {
    const lanes = lanesOf(subject, slot);
    if (!lanes.length) continue;
    const [now, origin] = [keyFrameOf(subject.id), keyOrigin(subject.id)];
    for (const [at] of lanes.flatMap(({ keys }) => keys)) {
      const distance = (at - now) * way;
      const nearer = distance > 0 && distance < (best?.distance ?? Infinity);
      if (nearer && at + origin >= 0) best = { id: subject.id, frame: at + origin, distance };
    }
  }
  if (!best) return undefined;
  const { frame, id } = best;
  return () => (timelineOf(id) === timeline.peek() ? seek(frame) : command("seek", frame, timelineOf(id)));
}

interface KeyButtonsProps {
  subjects: readonly Entity[];
  slot: Slot;
  label: string;
  writer: FieldWriter;
}

export function KeyButtons({ subjects, slot, label, writer }: KeyButtonsProps): JSX.Element {
  const state = keyStateOf(subjects, slot);
  const step = (way: 1 | -1): JSX.Element | false => {
    const go = state !== "none" && stepToKey(subjects, slot, way);
    return (
      state !== "none" && (
        <Tool
          icon={way < 0 ? ChevronLeft : ChevronRight}
          label={`${way < 0 ? "Previous" : "Next"} key of ${label}`}
          class="key-step"
          hasShortcut
          disabled={!go}
          onClick={() => go && go()}
        />
      )
    );
  };
  return (
    <>
      {step(-1)}
      {step(1)}
      <Tool
        icon={Diamond}
        label={`Key ${label}`}
        tip={`${state === "here" ? "Remove the key" : "Set a key"} at the playhead (Alt+K)`}
        class="key-button"
        pressed={state === "keyed" ? "mixed" : state === "here"}
        hasShortcut
        onClick={() => toggleKey(writer, state)}
      />
    </>
  );
}
