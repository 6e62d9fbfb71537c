// What is wrong with the show now, and what the server has lately warned of.
import { computed, signal } from "@preact/signals";
import { apiGet } from "../link/http";
import { sameJson } from "../link/json";
import { link } from "../link/links";
import { poll } from "../link/pacing";
import { onChanges, peekEntity } from "../show/entities";
import { preference } from "../ui/preferences";

export interface Problem {
  level: "warning" | "error";
  text: string;
}

interface Warning extends Problem {
  /** When it was last said, and how often. */
  atMs: number;
  times: number;
}

const POLL_MS = 1000;
// Looking for problems costs the server the whole show, so it waits for a pause in the editing.
const QUIET_MS = 500;
const MOST_WARNINGS = 200;

const found = signal<{ count: number; problems: readonly Problem[] }>({ count: 0, problems: [] });
const logged = signal<readonly Warning[]>([]);
const clearedMs = preference("warnings.cleared", 0);

export const problems = computed(() => found.value.problems);
/** It is more than are listed, if there are very many. */
export const problemCount = computed(() => found.value.count);
/** The newest first, and none that is a standing problem. */
export const warnings = computed(() => logged.value.filter((each) => each.atMs > clearedMs.value));

export function clearWarnings(): void {
  clearedMs.value = Date.now();
  logged.value = [];
}

/** The entity whose id a message begins with. An id has no `/`, but may have a colon. */
export function entityNamedBy(text: string): string | undefined {
  const [head = ""] = text.split("/", 1);
  const ends = [...head.matchAll(/: /g)].map((each) => each.index).reverse();
  return [head, ...ends.map((end) => head.slice(0, end))].find((id) => peekEntity(id));
}

function withWarning(list: readonly Warning[], { level, text, age }: Problem & { age: number }): Warning[] {
  const times = 1 + (list.find((each) => each.text === text)?.times ?? 0);
  const others = list.filter((each) => each.text !== text);
  return [{ level, text, times, atMs: Date.now() - 1000 * age }, ...others].slice(0, MOST_WARNINGS);
}

/** Keeps all of these up to date. Returns the function that stops it. */
export function followProblems(): () => void {
  let cursor = 0;
  let joins = 0;
  let changedMs: number | undefined;

  async function ask(): Promise<void> {
    const rejoined = joins !== link.joins.peek();
    const news = await apiGet<{ cursor: number; warnings: (Problem & { age: number })[] }>("editor/warnings", {
      after: rejoined ? 0 : cursor,
    });
    const editedMs = changedMs;
    const settled = editedMs !== undefined && performance.now() - editedMs > QUIET_MS;
    // A file that has gone or come back changes no entity, but is logged.
    if (rejoined || settled || news.cursor !== cursor) {
      found.value = await apiGet("editor/problems");
      if (changedMs === editedMs) changedMs = undefined;
    } else return;
    const standing = new Set(problems.peek().map((each) => each.text));
    const all = news.warnings.reduce(withWarning, rejoined ? [] : [...logged.peek()]);
    logged.value = all.filter((each) => !standing.has(each.text));
    cursor = news.cursor;
    joins = link.joins.peek();
  }

  const stopPolling = poll(ask, POLL_MS);
  const stopListening = onChanges((changes) => {
    const lasts = changes.some(
      ({ before, after }) => before?.id !== after?.id || !sameJson(before?.set ?? null, after?.set ?? null),
    );
    if (lasts || changedMs !== undefined) changedMs = performance.now();
  });
  return () => {
    stopPolling();
    stopListening();
  };
}
