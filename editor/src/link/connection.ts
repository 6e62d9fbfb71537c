// One peer on the live link, which connects again by itself. docs/link-protocol.md is the reference.
import { batch, signal } from "@preact/signals";
import { apiUrl } from "./http";
import type { JsonObject } from "./json";

export interface RequestOptions {
  group?: string;
  transient?: boolean;
  expect?: Record<string, number>;
}

export interface StateHead {
  answers?: { ticket: number; reply?: unknown; error?: string }[];
  welcome?: { author: string; folder: string; run: string | number };
  schema?: unknown;
  whole?: boolean;
  refused?: string;
}

interface Waiting {
  resolve(reply: unknown): void;
  reject(reason: Error): void;
  sentMs: number;
}

/** A request that had no answer, because there is no connection. */
class Disconnected extends Error {}

const RETRY_MS = 500;
// A pulled cable closes nothing, so silence is all that tells of it.
const SLOW_MS = 2000;
const DEAD_MS = 15000;

export class Connection {
  /** `slow` is connected, but overdue with an answer. */
  readonly state = signal<"connecting" | "open" | "slow" | "lost">("connecting");
  /** How often it has joined. Whatever is transient must be made again after each time. */
  readonly joins = signal(0);
  /** Why the server turned it away, if it did. */
  readonly refusal = signal("");
  author = "";
  folder = "";
  onState?: (head: StateHead, rows: string) => void;
  onBinary?: (message: ArrayBuffer) => void;

  private socket?: WebSocket;
  private readonly waiting = new Map<number, Waiting>();
  private lastTicket = 0;
  private heardMs = 0;

  constructor(private readonly peer: string) {}

  get connected(): boolean {
    return this.state.value === "open" || this.state.value === "slow";
  }

  start(): void {
    this.connect();
    setInterval(() => this.watch(), RETRY_MS);
  }

  /** The rows that a request changed have been taken in by the time it resolves. */
  request<T = JsonObject>(name: string, args: JsonObject = {}, options: RequestOptions = {}): Promise<T> {
    const ticket = ++this.lastTicket;
    if (!this.send(JSON.stringify({ ticket, do: name, with: args, ...options }))) {
      return Promise.reject(new Disconnected("there is no connection to the server, so nothing was sent"));
    }
    return new Promise((resolve, reject) => this.waiting.set(ticket, { resolve, reject, sentMs: performance.now() }));
  }

  send(message: string | ArrayBuffer): boolean {
    const state = this.state.peek();
    if (state !== "open" && state !== "slow") return false;
    this.socket?.send(message);
    return true;
  }

  private connect(): void {
    const socket = new WebSocket(apiUrl("link").replace(/^http/, "ws"));
    this.socket = socket;
    this.heardMs = performance.now();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(JSON.stringify({ hello: 1, peer: this.peer, name: "editor" }));
    socket.onclose = () => this.lose();
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      this.heardMs = performance.now();
      if (typeof data === "string") batch(() => this.hear(data));
      else this.onBinary?.(data);
    };
  }

  private hear(message: string): void {
    const end = message.indexOf("\n");
    const head = JSON.parse(end < 0 ? message : message.slice(0, end)) as StateHead;
    if (head.refused !== undefined) {
      this.refusal.value = head.refused;
      return;
    }
    this.onState?.(head, end < 0 ? "" : message.slice(end + 1));
    this.state.value = "open";
    if (head.welcome) {
      ({ author: this.author, folder: this.folder } = head.welcome);
      this.refusal.value = "";
      this.joins.value++;
    }
    for (const { ticket, reply, error } of head.answers ?? []) {
      const asker = this.waiting.get(ticket);
      this.waiting.delete(ticket);
      if (error === undefined) asker?.resolve(reply);
      else asker?.reject(new Error(error));
    }
  }

  private watch(): void {
    const [oldest] = this.waiting.values();
    if (!this.socket || (this.connected && !oldest)) return;
    const silentMs = performance.now() - Math.max(this.heardMs, oldest?.sentMs ?? 0);
    if (silentMs > DEAD_MS) this.lose();
    else if (silentMs > SLOW_MS && this.connected) this.state.value = "slow";
  }

  private lose(): void {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = undefined;
    this.state.value = "lost";
    for (const asker of this.waiting.values()) {
      asker.reject(new Disconnected("the connection was lost before the server answered"));
    }
    this.waiting.clear();
    setTimeout(() => this.connect(), RETRY_MS);
  }
}
