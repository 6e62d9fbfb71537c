// The show's templates. Their files can change without any edit, so they are asked for while they matter.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { apiGet } from "../../link/http";
import { member, sameJson } from "../../link/json";
import { poll } from "../../link/pacing";
import type { Components, Entity } from "../../show/entities";

type Templates = Readonly<Record<string, Components>>;

const POLL_MS = 2000;

export const templates = signal<Templates>({});
let users = 0;
let stop: (() => void) | undefined;

export async function fetchTemplates(): Promise<Templates> {
  const reply = await apiGet<Templates>("editor/templates");
  if (!sameJson(reply, templates.peek())) templates.value = reply;
  return reply;
}

export function useTemplates(wanted: boolean): void {
  useEffect(() => {
    if (!wanted) return undefined;
    if (!users++) stop = poll(fetchTemplates, POLL_MS);
    return () => --users || stop?.();
  }, [wanted]);
}

export function templateOf(subject: Entity): Components | undefined {
  const name = subject.values.from?.template;
  return typeof name === "string" ? member(templates.value, name) : undefined;
}
