// A behaviour or a device in words. A kind that has no phrase here is told by its name and the fields that are set.
import { isList, member, type Json } from "../link/json";
import { nameOf } from "../run/words";
import { entity, valueOf } from "../show/entities";
import { fieldOf, fieldsOf, tableOf } from "../show/schema";
import { timecode } from "../show/time";
import { partsOf, partTitle, roleOf, type Role } from "./parts";

/** Plain words, a value of the user's, or a blank that must be filled in. */
type Word = string | { value: string } | { blank: string };
export type Phrase = Word[];

/** Gives a field in words, or "" if it is left out. */
type Reader = (field: string) => string;

// Its text may have {field}, which is a blank if it is left out, and [a clause], which is then left out too.
type Wording = string | ((read: Reader) => string);

const ON = "[ on {timeline}]";
const MIDI = (read: Reader): string => ["note", "controller", "program"].find(read) ?? "";

// Actions are in the order in which they are taken.
const WORDINGS: Record<string, Wording> = {
  "when.frame": `playback reaches {frame}${ON}`,
  "when.cue": (read) => (read("cue") ? "cue {cue} is reached" : `any cue is reached${ON}`),
  "when.parked": (read) => (read("break") ? "the show parks at {break}" : `the show parks at any break${ON}`),
  "when.done": "{behaviour} is done",
  "when.osc": "OSC {address}[ with {arguments}] arrives",
  "when.midi": (read) =>
    `${MIDI(read) ? `MIDI ${MIDI(read)} {${MIDI(read)}}` : "any MIDI note"} arrives[ on channel {channel}]`,
  "when.udp": (read) => `${read("text") ? "UDP {text}" : "any UDP"} arrives on port {port}`,
  "when.dmx": (read) => `DMX {universe}/{channel} ${read("on") === "rising" ? "rises to" : "falls below"} {threshold}`,
  "when.hours": (read) => `the hours {open} ${read("on") === "opening" ? "begin" : "end"}`,
  if: (read) => {
    const asked = {
      states: `${read("timeline") ? "{timeline}" : "the show"} is {states}`,
      from: "it is {from} or later",
      to: "it is before {to}",
      address: `{address} is ${read("is").replace("_", " ").replace("equal", "equal to")} {value}`,
    };
    const clauses = Object.entries(asked).flatMap(([field, clause]) => (read(field) ? clause : []));
    return `if ${clauses.join(" and ") || "{states}"}`;
  },
  cooldown: "at most once in {seconds}",
  wait: "wait {seconds}",
  "do.stop": "stop[ {timeline}]",
  "do.seek": `seek to {frame}${ON}`,
  "do.cue": "call cue {cue}",
  "do.go": `GO${ON}`,
  "do.play": "play[ {timeline}]",
  "do.pause": "pause[ {timeline}]",
  "do.release": (read) => (read("address") ? "release {address}" : "release every override"),
  "do.set": (read) =>
    read("seconds") === "0 s" ? "set {address} to {value}" : "fade {address} to {value} in {seconds}",
  "do.spawn": "spawn {template}",
  "do.osc": "send OSC {address}[ {arguments}] to {host}:{port}",
  "do.midi": (read) => `send MIDI ${MIDI(read) ? `${MIDI(read)} {${MIDI(read)}}` : "{bytes}"}[ to {port}]`,
  "do.udp": (read) => `send UDP ${read("bytes") ? "[{text} ]{bytes}" : "{text}"} to {host}:{port}`,
  "do.pjlink": (read) =>
    `set the projector {host}${["power", "shutter"].map((each) => (read(each) === "keep" ? "" : `, ${each} {${each}}`)).join("")}`,
  msc: `Obey MIDI Show Control[ from {port}][ as device {device}][ for list {list}]${ON}`,
  artnet: "Hear Art-Net on port {port}",
  sacn: "Hear sACN on port {port}",
  "dmx.field": "DMX {universe}/{channel} sets {address}",
  "dmx.cue": (read) => `DMX {universe}/{channel} ${read("cue") ? "calls cue {cue}" : "calls the cue with its level"}`,
  chase: "Chase {source} timecode[ from {port}][, starting at {start}]",
  "osc.status": "Send the status[ of {timeline}] to {host}:{port}",
};

const ORDER = Object.keys(WORDINGS);

export function inOrder(kinds: readonly string[]): string[] {
  const place = (kind: string): number => ORDER.indexOf(kind) + 1 || ORDER.length + 1;
  return [...kinds].sort((a, b) => place(a) - place(b) || a.localeCompare(b));
}

export function valueInWords(value: Json): string {
  if (typeof value === "number") return String(Number(value.toFixed(4)));
  if (isList(value)) return value.map((each) => (each === null ? "anything" : valueInWords(each))).join(", ");
  return typeof value === "string" ? value : JSON.stringify(value);
}

function fieldInWords(id: string, kind: string, name: string): string {
  const field = fieldOf(kind, name);
  const value = valueOf(id, kind, name);
  if (value === null) return "";
  if (field?.type === "reference") return nameOf(value as string);
  if (field?.unit === "frames") return timecode(value as number);
  if (field?.items?.choices && isList(value)) return value.map(valueInWords).join(" or ");
  return valueInWords(value) + (field?.unit ? ` ${field.unit === "seconds" ? "s" : field.unit}` : "");
}

function fill(wording: string, read: Reader): Phrase {
  const kept = wording.replace(/\[(.*?\{(\w+)\}.*?)\]/g, (_, clause: string, name: string) =>
    read(name) ? clause : "",
  );
  return kept
    .split(/\{(\w+)\}/)
    .map((text, at) => (at % 2 === 0 ? text : read(text) ? { value: read(text) } : { blank: text }));
}

function joined(phrases: readonly Phrase[], between: string): Phrase {
  return phrases.flatMap((phrase, at) => (at ? [between, ...phrase] : phrase));
}

export function phraseOf(id: string, kind: string): Phrase {
  const read: Reader = (field) => fieldInWords(id, kind, field);
  const wording = member(WORDINGS, kind);
  if (wording) return fill(typeof wording === "string" ? wording : wording(read), read);
  const given = member(entity(id)?.values, kind);
  const fields = fieldsOf(tableOf(kind)).filter(([name]) => member(given, name) !== undefined && read(name));
  const told = fields.map(([name]): Phrase => [`${name} `, { value: read(name) }]);
  return told.length ? [`${partTitle(kind)} (`, ...joined(told, ", "), ")"] : [partTitle(kind)];
}

export function sentenceOf(id: string): Phrase {
  const parts = inOrder(partsOf(id));
  const phrases = (role: Role): Phrase[] =>
    parts.filter((kind) => roleOf(kind) === role).map((kind) => phraseOf(id, kind));
  const orBlank = (role: Role, between: string): Phrase =>
    phrases(role).length ? joined(phrases(role), between) : [{ blank: role }];
  const before = joined([["When ", ...orBlank("trigger", " or ")], ...phrases("gate")], ", ");
  return [...before, parts.includes("wait") ? ", then " : ", ", ...orBlank("action", " and "), "."];
}

export function plainText(phrase: Phrase): string {
  return phrase.map((word) => (typeof word === "string" ? word : "value" in word ? word.value : "…")).join("");
}
