// The messages that the server hears, and learning a trigger from one.
import { signal } from "@preact/signals";
import { apiGet } from "../link/http";
import { member, type JsonObject } from "../link/json";
import { link } from "../link/links";
import { poll } from "../link/pacing";
import { merge } from "../show/edits";
import { has, peekEntity, type Components } from "../show/entities";
import { tableOf } from "../show/schema";
import { notify } from "../ui/notices";
import { create, partsOf } from "./parts";

export interface Message {
  /** Its place among all that this page has had. */
  key: number;
  atMs: number;
  protocol: string;
  sender: string;
  text: string;
  outcome: "obeyed" | "ignored" | "disarmed" | "dropped" | "malformed";
  why: string;
  trigger?: Components;
}

interface Reply {
  cursor: number;
  missed: number;
  messages: (Omit<Message, "key" | "atMs"> & { age: number })[];
}

const POLL_MS = 150;
const MOST_KEPT = 2000;
const HEARD_TRIGGERS = ["when.osc", "when.midi", "when.udp", "when.dmx"];

/** The newest first. */
export const messages = signal<readonly Message[]>([]);
/** How many came too fast to be listed. */
export const missed = signal(0);
/** The server keeps messages only once it knows that somebody is looking. */
export const listening = signal(false);
/** The behaviour that takes the next message as its trigger. */
export const learning = signal<{ id: string; sinceMs: number } | undefined>(undefined);

let lastKey = 0;

export function learnNext(id: string | undefined): void {
  learning.value = id === undefined ? undefined : { id, sinceMs: Date.now() };
}

/** It takes the place of the behaviour's trigger of that kind, and of any for a message that is still blank. */
export async function teach(id: string, { trigger = {}, text }: Message): Promise<void> {
  const isBlank = (kind: string): boolean => !Object.keys(member(peekEntity(id)?.values, kind) ?? {}).length;
  const blanks = partsOf(id).filter((kind) => HEARD_TRIGGERS.includes(kind) && isBlank(kind));
  const learned = Object.entries(trigger).map(([kind, fields]): [string, JsonObject] => {
    const unset = Object.keys(tableOf(kind)?.fields ?? {}).map((name) => [name, null] as const);
    return [kind, { ...Object.fromEntries(unset), ...fields }];
  });
  const parts = Object.fromEntries<JsonObject | null>([...blanks.map((kind) => [kind, null] as const), ...learned]);
  if (await merge({ [id]: parts })) notify(`Learned ${text}`);
}

export function createFrom({ trigger = {} }: Message): Promise<void> {
  return create(["behaviour", trigger]);
}

function learnFrom(fresh: readonly Message[]): void {
  const pupil = learning.peek();
  const lesson = pupil && fresh.find((each) => each.trigger && each.atMs >= pupil.sinceMs);
  if (!pupil || !lesson) return;
  learnNext(undefined);
  if (has(pupil.id, "behaviour")) void teach(pupil.id, lesson);
}

/** Returns the function that stops it. */
export function followMessages(): () => void {
  let cursor: number | undefined;
  let joins = 0;
  const stop = poll(async () => {
    if (joins !== link.joins.peek()) cursor = undefined;
    joins = link.joins.peek();
    const reply = await apiGet<Reply>("editor/messages", { after: cursor, learning: learning.peek() && "" });
    cursor = reply.cursor;
    listening.value = true;
    missed.value += reply.missed;
    const fresh = reply.messages.map((each) => ({ ...each, key: ++lastKey, atMs: Date.now() - 1000 * each.age }));
    learnFrom(fresh);
    if (fresh.length) messages.value = [...fresh.reverse(), ...messages.peek()].slice(0, MOST_KEPT);
  }, POLL_MS);
  return () => {
    stop();
    listening.value = false;
    learnNext(undefined);
  };
}
