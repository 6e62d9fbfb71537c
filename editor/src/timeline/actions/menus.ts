// What a right click offers.
import { select } from "../../show/selection";
import { titleOf } from "../../show/titles";
import { playhead } from "../../show/transport";
import { openMenu, type MenuEntry } from "../../ui/Menu";
import { pointOf } from "../gestures/follow";
import { hitAt, type Hit } from "../gestures/hit";
import { snappedFrame } from "../gestures/pointer";
import { chosen, selected } from "../model/arrangement";
import { bezierOf, easeName, EASES } from "../model/eases";
import { keyName, pickedByLane, pickedKeys, pickKeys, type Lane } from "../model/lanes";
import { canPaste, paste } from "./clipboard";
import { anywhere, focused } from "./commands";
import { allChosenHave, rippleDelete, rippleInsert, setOnChosen } from "./editing";
import { addKey, easeKeys } from "./keys";
import { addBreak, addCue } from "./marks";

const COLORS = { Red: "#d9534f", Orange: "#e08a3c", Green: "#4caf6e", Blue: "#4d8fe0", Purple: "#9a6fd0", Usual: null };

function keyEntries(): MenuEntry[] {
  const eases = pickedByLane.peek().flatMap(({ lane, indices }) => [...indices].map((at) => lane.keys[at]?.[2]));
  const [x1 = 0, y1 = 0, x2 = 1, y2 = 1] = bezierOf(eases[0])?.map((part) => Number(part.toFixed(3))) ?? [];
  return [
    "The way to the next key",
    ...[...EASES.keys(), "bezier"].map((name) => ({
      title: name === "bezier" ? "Bézier" : titleOf(name),
      checked: eases.every((ease) => easeName(ease) === name),
      run: () => easeKeys(name === "bezier" ? [x1, y1, x2, y2] : name),
    })),
    "-",
    focused.cut,
    focused.copy,
    focused.delete,
  ];
}

function laneEntries(lane: Lane, frame: number): MenuEntry[] {
  return [
    { title: "Add a key here", run: () => addKey(lane, frame) },
    { title: "Add a key at the playhead", run: () => addKey(lane, playhead.peek()) },
    { title: "Select its keys", run: () => pickKeys(lane.keys.map((_, at) => keyName(lane, at))) },
  ];
}

function chosenEntries(): MenuEntry[] {
  const shared = [focused.details, "-", focused.cut, focused.copy, focused.duplicate, focused.delete];
  if (!chosen.peek().bars.length) return shared;
  return [
    ...shared,
    { ...focused.rippleDelete, run: () => rippleDelete(undefined) },
    "-",
    anywhere.makeCues,
    anywhere.fade,
    anywhere.split,
    anywhere.trimStart,
    anywhere.trimEnd,
    { title: "Reset the duration", run: () => setOnChosen("duration", null) },
    "-",
    { ...focused.enable, checked: allChosenHave("enabled", true) },
    { ...focused.lock, checked: allChosenHave("section", "locked") },
    "Colour",
    ...Object.entries(COLORS).map(([title, color]) => ({ title, run: () => setOnChosen("color", color) })),
  ];
}

function placeEntries(frame: number): MenuEntry[] {
  return [
    { title: "Add a break here", run: () => addBreak(frame) },
    { title: "Add a cue here", run: () => addCue(frame) },
    "-",
    { title: "Paste here", enabled: canPaste, run: () => paste(frame, false) },
    { title: "Paste here and ripple", enabled: canPaste, run: () => paste(frame, true) },
    { title: "Ripple insert", run: () => rippleInsert(frame) },
    focused.rippleDelete,
    "-",
    focused.selectAll,
    focused.fit,
  ];
}

function entriesFor(hit: Hit, frame: number): MenuEntry[] {
  if (hit.on === "key") {
    const name = keyName(hit.key.lane, hit.key.index);
    if (!pickedKeys.peek().has(name)) pickKeys([name]);
    return keyEntries();
  }
  if ("lane" in hit) return laneEntries(hit.lane, frame);
  const id = "bar" in hit ? hit.bar.id : "flag" in hit ? hit.flag.mark.id : undefined;
  if (id === undefined) return placeEntries(frame);
  pickKeys([]);
  if (!selected.peek().has(id)) select([id]);
  return chosenEntries();
}

/** From the keyboard's menu key it is about what is selected. */
export function onContextMenu(event: MouseEvent): void {
  const point = pointOf(event);
  if (event.button === 2 || event.ctrlKey) openMenu(event, entriesFor(hitAt(point), snappedFrame(point.x, event)));
  else if (pickedByLane.peek().length) openMenu(event, keyEntries());
  else openMenu(event, chosen.peek().ids.length ? chosenEntries() : placeEntries(playhead.peek()));
}
