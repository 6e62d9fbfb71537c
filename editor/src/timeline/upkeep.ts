// What goes on by itself while the timeline is on screen.
import { computed, effect, untracked } from "@preact/signals";
import { newestOnly, pageVisible, poll } from "../link/pacing";
import { followBakes } from "../physics/bakes";
import { revision } from "../show/entities";
import { selection } from "../show/selection";
import { fps } from "../show/time";
import { playhead, timeline, transportState } from "../show/transport";
import { listenForPastes } from "./actions/clipboard";
import { following } from "./actions/commands";
import { reveal } from "./actions/navigation";
import { arrangement, held } from "./model/arrangement";
import { pickKeys } from "./model/lanes";
import { refreshSpans, spansRevision } from "./model/spans";
import { fitAll, fitted, heldLanesHeight, isFitted, isVisible, range, revealFrame, size } from "./model/view";

// A file that has been read or replaced changes spans without an edit.
const SPANS_POLL_MS = 400;

const refresh = newestOnly<void>(refreshSpans);
const isReady = computed(() => size.value.width > 0 && spansRevision.value > 0);

function followEdits(): void {
  void revision.value;
  if (!held.value && pageVisible.value) refresh();
}

function fitNewTimeline(): void {
  if (!isReady.value || isFitted.value) return;
  untracked(() => {
    fitted.value = timeline.value;
    range.value = undefined;
    fitAll();
  });
}

/** A playhead that has been scrolled away from while it plays is left there, until it jumps or comes into view. */
function followPlayhead(): () => void {
  let before = playhead.peek();
  return playhead.subscribe((frame) => {
    const isRunningOn = transportState.peek() === "playing" && frame > before && frame - before < fps.peek();
    const isPressed = heldLanesHeight.peek() !== undefined;
    if (following.peek() && !isPressed && frame !== before && (!isRunningOn || isVisible(before))) revealFrame(frame);
    before = frame;
  });
}

/** One layer, however it came to be selected, is scrolled to once it is there and the pointer has let go. */
function followSelection(): () => void {
  const lone = computed(() => {
    const [id = "", ...others] = selection.value;
    if (others.length || !id) return "";
    return `${id}/${held.value ? "" : arrangement.value.bars.get(id)?.track}`;
  });
  const isPressed = computed(() => heldLanesHeight.value !== undefined);
  let revealed = "";
  return effect(() => {
    if (isPressed.value || lone.value === revealed) return;
    revealed = lone.value;
    untracked(() => revealed && reveal(selection.value[0] ?? ""));
  });
}

/** Returns the function that stops it. */
export function keepUp(): () => void {
  const stops = [
    poll(() => (held.peek() ? Promise.resolve() : refreshSpans()), SPANS_POLL_MS),
    effect(followEdits),
    effect(fitNewTimeline),
    followPlayhead(),
    followSelection(),
    selection.subscribe(() => pickKeys([])),
    listenForPastes(),
    followBakes(),
  ];
  return () => stops.forEach((stop) => stop());
}
