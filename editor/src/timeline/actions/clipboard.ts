// Copying and pasting through the system's clipboard, and so between editors and shows.
import { isList, isObject, member, type Json, type JsonObject } from "../../link/json";
import { edit, newGroup, remove } from "../../show/edits";
import { playhead, timeline } from "../../show/transport";
import { copyText } from "../../ui/clipboard";
import { activePanel, isTyping } from "../../ui/commands";
import { notify } from "../../ui/notices";
import { onLine } from "../adding";
import { chosen, extentOf } from "../model/arrangement";
import { pickedByLane } from "../model/lanes";
import { selectMade, type Made } from "./editing";
import { copyKeys, deleteKeys, pasteKeys, type CopiedKeys } from "./keys";

/** The reply of the edit `copy`, and how many frames it covers. */
interface Copied extends JsonObject {
  clipboard: { entities: JsonObject; frames: JsonObject };
  length?: number;
}

// A menu cannot read the system's clipboard on plain http, so it pastes what this page last saw of it.
let seen: Copied | { keys: CopiedKeys } | undefined;

export async function copy(): Promise<boolean> {
  if (pickedByLane.peek().length) {
    seen = { keys: copyKeys() };
    copyText(JSON.stringify(seen));
    return true;
  }
  const { start, end } = extentOf(chosen.peek());
  const reply = await edit<Copied>("copy", { ids: chosen.peek().ids });
  if (!reply) return false;
  seen = { clipboard: reply.clipboard, length: end - start };
  copyText(JSON.stringify(seen));
  return true;
}

export async function cut(): Promise<void> {
  const [{ ids }, isOfKeys] = [chosen.peek(), pickedByLane.peek().length > 0];
  if (await copy()) await (isOfKeys ? deleteKeys() : remove(ids));
}

function parse(text: string): typeof seen {
  try {
    const copied = JSON.parse(text) as Json;
    const keys = isObject(copied) ? copied.keys : undefined;
    if (isObject(keys) && Object.values(keys).every((each) => isList(each) && each.every(isList)))
      return { keys: keys as CopiedKeys };
    const clipboard = isObject(copied) ? copied.clipboard : undefined;
    return isObject(clipboard) && isObject(clipboard.entities) && isObject(clipboard.frames)
      ? (copied as Copied)
      : undefined;
  } catch {
    return undefined;
  }
}

/** `frames` names the components that have a place on a timeline. */
function movedTo(line: string, { entities, frames, ...rest }: Copied["clipboard"]): JsonObject {
  const moved = Object.entries(entities).map(([id, components]): [string, Json | undefined] => {
    const placed = member(frames, id);
    if (!isObject(components) || !isObject(placed)) return [id, components];
    const changed = Object.keys(placed).map((name): [string, JsonObject] => {
      const fields = member(components, name);
      return [name, { ...(isObject(fields) && fields), timeline: undefined, ...onLine(line) }];
    });
    return [id, { ...components, ...Object.fromEntries(changed) }];
  });
  return { ...rest, frames, entities: Object.fromEntries(moved) };
}

export function canPaste(): boolean {
  return seen !== undefined;
}

/** With `ripple`, it first makes room. */
export async function paste(at: number, ripple: boolean): Promise<void> {
  if (!seen) return;
  if (!("clipboard" in seen)) return pasteKeys(seen.keys, at);
  const { clipboard, length } = seen;
  const [line, group] = [timeline.peek(), newGroup()];
  const makesRoom = ripple && !!length;
  if (makesRoom && !(await edit("ripple_insert", { timeline: line, at, frames: length }, { group }))) return;
  const reply = await edit<Made>("paste", { clipboard: movedTo(line, clipboard), at }, { group });
  await selectMade(Object.keys(clipboard.frames), reply);
}

/** Returns the function that stops it. */
export function listenForPastes(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let shiftKey = false;
  addEventListener("keydown", (event) => (shiftKey = event.shiftKey && event.key !== "Insert"), options);
  addEventListener(
    "paste",
    (event) => {
      if (isTyping(event.target) || document.querySelector("dialog[open]")) return;
      const copied = parse(event.clipboardData?.getData("text/plain") ?? "");
      if (activePanel.peek() !== "Timeline") return;
      event.preventDefault();
      if (!copied) return notify("The clipboard holds no layers, breaks, cues or keys");
      seen = copied;
      void paste(playhead.peek(), shiftKey);
    },
    options,
  );
  return () => listening.abort();
}
