// Common behaviours and devices, ready to be filled in.
import type { JsonObject } from "../link/json";
import { merge } from "../show/edits";
import { freeId, has, idsWith, SHOW } from "../show/entities";
import { select, selection } from "../show/selection";
import { status, timeline, topZ } from "../show/transport";
import type { MenuEntry } from "../ui/Menu";
import { notify } from "../ui/notices";
import { create } from "./parts";

/** The selected entity of that kind, or else the likeliest one. */
function likely(kind: string, ...candidates: (string | undefined)[]): string | undefined {
  return [...selection.peek(), ...candidates, idsWith(kind)[0]].find((id) => id !== undefined && has(id, kind));
}

const cue = (): string | undefined => likely("cue", status.peek()?.next_cue?.id);
const pause = (): string | undefined => likely("break", status.peek()?.next_break?.id);

function opacity(): string | undefined {
  const layer = likely("blend");
  return layer === undefined ? undefined : `${layer}/blend/opacity`;
}

function recipe(title: string, id: string, components: () => JsonObject): MenuEntry {
  return { title, run: () => create([id, components()]) };
}

export function createBlank(): Promise<void> {
  return create(["behaviour", { behaviour: {} }]);
}

// The hours are left blank, since hours that are given take effect at once.
function openingHours(): Promise<void> {
  return create(
    ["open", { "when.hours": {}, "do.play": {} }],
    ["close", { "when.hours": { on: "closing" }, "do.stop": {} }],
  );
}

/** A timeline over the show, which is dark again once it has played. It is the one in view, or else a new one. */
async function sensorPiece(): Promise<void> {
  const piece = timeline.peek() === SHOW ? freeId("piece") : timeline.peek();
  const z = has(piece, "timeline") ? undefined : topZ() + 1;
  const id = freeId("sensor");
  const made = await merge({
    [piece]: { timeline: { end: "stop", z } },
    [id]: { "when.osc": { address: "/sensor" }, if: { states: ["playing"] }, "do.play": { timeline: piece } },
  });
  if (!made) return;
  select([id]);
  if (z !== undefined) notify(`Put its layers on the new timeline ${piece}, which is in the timeline's list in Edit`);
}

export const BEHAVIOUR_RECIPES: readonly MenuEntry[] = [
  { title: "From scratch", keys: ["N"], run: createBlank },
  "By itself",
  recipe("Go on after a wait at a break", "follow", () => ({
    "when.parked": { break: pause() },
    wait: { seconds: 3 },
    "do.go": {},
  })),
  recipe("Fade a layer on a cue", "fade", () => ({
    "when.cue": { cue: cue() },
    "do.set": { address: opacity(), value: 0, seconds: 2 },
  })),
  { title: "Play during opening hours", run: openingHours },
  "On a message",
  recipe("GO on an OSC message", "osc go", () => ({ "when.osc": { address: "/go" }, "do.go": {} })),
  recipe("Call a cue on a MIDI note", "midi cue", () => ({ "when.midi": { note: 60 }, "do.cue": { cue: cue() } })),
  { title: "Play a piece when a sensor trips, and return", run: sensorPiece },
  recipe("Spawn a template when a sensor trips", "sensor", () => ({
    "when.osc": { address: "/sensor" },
    cooldown: { seconds: 5 },
    "do.spawn": {},
  })),
  "To other equipment",
  recipe("Send OSC on a cue", "tell", () => ({ "when.cue": { cue: cue() }, "do.osc": {} })),
  recipe("Work a projector on a cue", "projector control", () => ({ "when.cue": { cue: cue() }, "do.pjlink": {} })),
];

// Chasing belongs to a timeline, and is no entity of its own.
async function addChase(): Promise<void> {
  const id = timeline.peek();
  if (await merge({ [id]: { chase: {} } })) select([id]);
}

export const DEVICE_RECIPES: readonly MenuEntry[] = [
  recipe("MIDI Show Control", "desk", () => ({ msc: {} })),
  { title: "Chase timecode", enabled: () => !has(timeline.value, "chase"), run: addChase },
  recipe("Send the status by OSC", "status", () => ({ "osc.status": {} })),
  "DMX",
  recipe("Hear sACN", "sacn", () => ({ sacn: {} })),
  recipe("Hear Art-Net", "art-net", () => ({ artnet: {} })),
  recipe("A channel sets a field", "dmx field", () => ({ "dmx.field": { address: opacity() } })),
  recipe("A channel calls cues", "dmx cue", () => ({ "dmx.cue": {} })),
];
