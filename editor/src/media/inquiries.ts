// Asks the server about files, and keeps its answers until they change. A browser has only six connections, so at most
// two questions are out at once, and the one that was wanted last goes first.
import { effect, signal } from "@preact/signals";
import { apiUrl, type Query } from "../link/http";
import { allFiles } from "./files";

const MOST_OUT = 2;
const MOST_WAITING = 256;
const RETRY_MS = 2000;

/** Grows whenever an answer comes or is forgotten. Every `want` reads it, so what has wanted one is drawn again. */
export const arrivals = signal(0);

const waiting = new Map<Answer<unknown>, () => Promise<void>>();
const shelves: Inquiry<unknown>[] = [];
let out = 0;

interface Answer<T> {
  path: string;
  state: "unasked" | "asked" | "settled";
  value?: T;
}

function sendNext(): void {
  while (out < MOST_OUT && waiting.size) {
    const [answer, send] = [...waiting].at(-1) ?? [];
    if (!answer || !send) return;
    waiting.delete(answer);
    out++;
    void send().finally(() => {
      out--;
      sendNext();
    });
  }
}

/** Moves a key to the end of a map, and returns the oldest one if there are then too many. */
function freshen<K, V>(map: Map<K, V>, key: K, value: V, most: number): K | undefined {
  map.delete(key);
  map.set(key, value);
  const [oldest] = map.size > most ? map.keys() : [];
  if (oldest !== undefined) map.delete(oldest);
  return oldest;
}

/** One route, and what it has answered. */
export class Inquiry<T> {
  private readonly answers = new Map<string, Answer<T>>();

  constructor(
    private readonly route: string,
    private readonly mostKept: number,
    private readonly read: (reply: Response) => Promise<T>,
  ) {
    shelves.push(this);
  }

  /** The answer, if it has come. Otherwise it is asked for. */
  want(path: string, query: Query = {}): T | undefined {
    void arrivals.value;
    const key = JSON.stringify([path, query]);
    const answer = this.answers.get(key) ?? { path, state: "unasked" };
    freshen(this.answers, key, answer, this.mostKept);
    if (answer.state === "unasked") {
      if (!waiting.size) queueMicrotask(sendNext);
      freshen(waiting, answer, () => this.ask(answer, query), MOST_WAITING);
    }
    return answer.value;
  }

  forget(paths: ReadonlySet<string>): void {
    for (const [key, { path }] of this.answers) if (paths.has(path)) this.answers.delete(key);
  }

  private async ask(answer: Answer<T>, query: Query): Promise<void> {
    answer.state = "asked";
    try {
      const reply = await fetch(apiUrl(`editor/${this.route}`, { ...query, path: answer.path }), { priority: "low" });
      // A refusal of the file itself stands until the file changes.
      if (!reply.ok && reply.status !== 404 && reply.status !== 422) throw new Error(reply.statusText);
      answer.value = reply.ok ? await this.read(reply) : undefined;
      answer.state = "settled";
      arrivals.value++;
    } catch {
      setTimeout(() => {
        answer.state = "unasked";
        arrivals.value++;
      }, RETRY_MS);
    }
  }
}

const versions = new Map<string, string>();

effect(() => {
  const changed = new Set<string>();
  for (const { path, version } of allFiles.value) {
    if ((versions.get(path) ?? version) !== version) changed.add(path);
    versions.set(path, version);
  }
  if (!changed.size) return;
  for (const shelf of shelves) shelf.forget(changed);
  arrivals.value = arrivals.peek() + 1;
});
