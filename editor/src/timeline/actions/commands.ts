// The timeline's keys, which its buttons and menus show too.
import { remove } from "../../show/edits";
import { SHOW } from "../../show/entities";
import { timecodeRate } from "../../show/time";
import { playhead, timeline } from "../../show/transport";
import { defineCommands } from "../../ui/commands";
import { preference } from "../../ui/preferences";
import { chosen, extentOf } from "../model/arrangement";
import { lanes, lanesShown, pickedByLane, pickKeys } from "../model/lanes";
import { snapping } from "../model/snapping";
import { fit, fitAll, range, tall } from "../model/view";
import { copy, cut } from "./clipboard";
import { showDetails } from "./details";
import {
  allChosenHave,
  duplicate,
  nudge,
  rippleDelete,
  rippleInsert,
  setOnChosen,
  split,
  trimToPlayhead,
} from "./editing";
import { fadeChosen } from "./fades";
import { deleteKeys, nudgeKeys, stepToKey } from "./keys";
import { addBreak, addCue, makeCues } from "./marks";
import { markRange, selectAll, stepSelection, stepToEdge, zoomBy } from "./navigation";
import { addTimeline, deleteTimeline, renameTimeline } from "./timelines";

export const following = preference("timeline.following", true);

const ZOOM_STEP = 1.6;

const hasKeys = (): boolean => pickedByLane.value.length > 0;
const hasBars = (): boolean => chosen.value.bars.length > 0;
const hasChosen = (): boolean => chosen.value.ids.length > 0;
const isExtra = (): boolean => timeline.value !== SHOW;
const wayOf = (event: KeyboardEvent | undefined, back: RegExp): 1 | -1 => (back.test(event?.code ?? "") ? -1 : 1);

function nudgeBy(event?: KeyboardEvent): Promise<void> {
  const way = wayOf(event, /Left|Down/);
  const isAcross = /Left|Right/.test(event?.code ?? "");
  const frames = isAcross ? way * (event?.shiftKey ? timecodeRate.peek() : 1) : 0;
  return hasKeys() ? nudgeKeys(frames, isAcross ? 0 : way) : nudge(frames, isAcross ? 0 : way);
}

/** These work wherever the focus is in the workspace. */
export const anywhere = defineCommands(
  "Timeline",
  {
    addBreak: { title: "Add a break", keys: ["B"], run: () => addBreak(playhead.peek()) },
    addCue: { title: "Add a cue", keys: ["C"], run: () => addCue(playhead.peek()) },
    makeCues: { title: "Make cues of the selected layers…", keys: ["Q"], run: () => makeCues() },
    fade: { title: "Fade in and out…", keys: ["D"], enabled: hasBars, run: fadeChosen },
    split: { title: "Split at the playhead", keys: ["S"], run: () => split(playhead.peek()) },
    trimStart: {
      title: "Trim the start to the playhead",
      keys: ["["],
      enabled: hasBars,
      run: () => trimToPlayhead("start"),
    },
    trimEnd: { title: "Trim the end to the playhead", keys: ["]"], enabled: hasBars, run: () => trimToPlayhead("end") },
    markIn: { title: "Start the range at the playhead", keys: ["I"], run: () => markRange("start") },
    markOut: { title: "End the range at the playhead", keys: ["O"], run: () => markRange("end") },
    insert: { title: "Ripple insert", keys: ["Shift+I", "Insert"], run: () => rippleInsert(playhead.peek()) },
    stepKey: {
      title: "To the previous or next key",
      keys: [",", "."],
      repeats: true,
      enabled: () => lanes.value.length > 0,
      run: (event) => stepToKey(event?.key === "," ? -1 : 1),
    },
    snap: { title: "Snapping", keys: ["N"], run: () => (snapping.value = !snapping.value) },
    follow: { title: "Follow the playhead", keys: ["Shift+F"], run: () => (following.value = !following.value) },
    lanes: { title: "Key lanes", keys: ["K"], run: () => (lanesShown.value = !lanesShown.value) },
    tall: { title: "Tall tracks", keys: ["T"], run: () => (tall.value = !tall.value) },
    addTimeline: { title: "New timeline…", run: addTimeline },
    renameTimeline: { title: "Rename this timeline…", enabled: isExtra, run: renameTimeline },
    deleteTimeline: { title: "Delete this timeline", enabled: isExtra, run: deleteTimeline },
  },
  { workspaces: ["edit"] },
);

export const focused = defineCommands(
  "Timeline",
  {
    delete: {
      title: "Delete",
      keys: ["Delete", "Backspace"],
      enabled: () => hasKeys() || hasChosen(),
      run: () => (hasKeys() ? deleteKeys() : remove(chosen.peek().ids)),
    },
    rippleDelete: {
      title: "Ripple delete",
      keys: ["Shift+Delete", "Shift+Backspace"],
      enabled: () => !!range.value || hasBars(),
      run: () => rippleDelete(range.peek()),
    },
    copy: { title: "Copy", keys: ["Ctrl+C"], enabled: () => hasKeys() || hasChosen(), run: copy },
    cut: { title: "Cut", keys: ["Ctrl+X"], enabled: () => hasKeys() || hasChosen(), run: cut },
    paste: { title: "Paste", keys: ["Ctrl+V"] },
    ripplePaste: { title: "Paste and ripple", keys: ["Ctrl+Shift+V"] },
    duplicate: { title: "Duplicate", keys: ["Ctrl+D"], enabled: hasChosen, run: duplicate },
    details: {
      title: "Label and times…",
      keys: ["F2", "Enter"],
      enabled: () => chosen.value.ids.length === 1,
      run: () => showDetails(chosen.peek().ids[0] ?? ""),
    },
    enable: {
      title: "Enabled",
      keys: ["E"],
      enabled: hasBars,
      run: () => setOnChosen("enabled", !allChosenHave("enabled", true)),
    },
    lock: {
      title: "Locked: stands still at a break",
      keys: ["L"],
      enabled: hasBars,
      run: () => setOnChosen("section", allChosenHave("section", "locked") ? "normal" : "locked"),
    },
    nudge: {
      title: "Nudge by a frame, or a second",
      keys: ["Alt+ArrowLeft", "Alt+ArrowRight", "Alt+Shift+ArrowLeft", "Alt+Shift+ArrowRight"],
      repeats: true,
      enabled: () => hasKeys() || hasChosen(),
      run: nudgeBy,
    },
    raise: {
      title: "Nudge by a track, or a key's value",
      keys: ["Alt+ArrowUp", "Alt+ArrowDown"],
      repeats: true,
      enabled: () => hasKeys() || hasBars(),
      run: nudgeBy,
    },
    step: {
      title: "Select the previous or next",
      keys: ["ArrowUp", "ArrowDown"],
      repeats: true,
      run: (event) => stepSelection(wayOf(event, /Up/)),
    },
    edge: {
      title: "To the previous or next edge",
      keys: ["PageUp", "PageDown"],
      repeats: true,
      run: (event) => stepToEdge(wayOf(event, /Up/)),
    },
    selectAll: { title: "Select all", keys: ["Ctrl+A"], run: selectAll },
    release: {
      title: "Let go of keys, or clear the range",
      keys: ["Escape"],
      enabled: () => hasKeys() || !!range.value,
      run: () => (hasKeys() ? pickKeys([]) : (range.value = undefined)),
    },
    zoomIn: { title: "Zoom in", keys: ["+", "="], repeats: true, run: () => zoomBy(ZOOM_STEP) },
    zoomOut: { title: "Zoom out", keys: ["-"], repeats: true, run: () => zoomBy(1 / ZOOM_STEP) },
    fit: { title: "Fit the timeline", keys: ["F"], run: fitAll },
    fitChosen: { title: "Fit the selection", keys: ["Z"], enabled: hasBars, run: () => fit(extentOf(chosen.peek())) },
    wheel: { title: "Zoom about the pointer", keys: ["Ctrl+Wheel"] },
    unsnap: { title: "Snap the other way", keys: ["Alt+Drag"] },
    range: { title: "Mark a range, in the ruler", keys: ["Shift+Drag"] },
  },
  { panel: "Timeline", workspaces: ["edit"] },
);
