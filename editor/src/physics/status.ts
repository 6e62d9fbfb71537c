// The live simulation and the bake that is under way. Both are the server's, so every editor sees the same.
import { computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import { apiFetch } from "../link/http";
import { sameJson, type JsonObject } from "../link/json";
import { link } from "../link/links";
import { poll } from "../link/pacing";
import { notify, notifyOfFailure } from "../ui/notices";

/** As src/server/editor/physics/routes.h describes it. */
type PhysicsStatus = {
  live: {
    state: "off" | "running" | "paused" | "failed";
    start?: number;
    frame?: number;
    speed?: number;
    grabbed?: string | null;
    error?: string;
  };
  baking: {
    state: "idle" | "baking" | "done" | "cancelled" | "failed";
    start?: number;
    end?: number;
    frame?: number;
    id?: string;
    error?: string;
  };
};

const POLL_MS = { active: 150, idle: 1000 };

const latest = signal<PhysicsStatus>({ live: { state: "off" }, baking: { state: "idle" } });
let asked = 0;
let answered = 0;
let isOwnBake = false;

export const physicsStatus: ReadonlySignal<PhysicsStatus> = latest;
export const liveState = computed(() => latest.value.live.state);
export const isBaking = computed(() => latest.value.baking.state === "baking");
const isActive = computed(() => liveState.value !== "off" || isBaking.value);

/** One of the routes that reply with the status. It rejects with the server's reason. */
export async function steer(method: string, route: string, body?: JsonObject): Promise<PhysicsStatus> {
  const turn = ++asked;
  const reply = await apiFetch(
    `editor/physics/${route}`,
    { author: link.author },
    { method, body: JSON.stringify(body) },
  );
  const status = (await reply.json()) as PhysicsStatus;
  // A poll that an order overtook would take it back for a moment.
  if (turn > answered || method !== "GET") {
    answered = method === "GET" ? turn : asked;
    if (!sameJson(status, latest.peek())) latest.value = status;
    if (isOwnBake && status.baking.state !== "baking") finishBake(status.baking);
  }
  return status;
}

/** Likewise, but a refusal is a notice. */
export function order(method: string, route: string, body?: JsonObject): Promise<unknown> {
  return steer(method, route, body).catch(notifyOfFailure);
}

/** The live simulation would hide the new bake. */
function finishBake({ state, id }: PhysicsStatus["baking"]): void {
  isOwnBake = false;
  if (state !== "done") return;
  notify(`Baked into the layer "${id ?? ""}"`);
  if (liveState.peek() !== "off") void order("POST", "reset");
}

export async function startBake(start: number | undefined, end: number | undefined): Promise<void> {
  if (!(await order("POST", "bake", { start, end }))) return;
  isOwnBake = true;
  await order("GET", "status");
}

/** Returns the function that stops it. */
export function followPhysics(): () => void {
  return effect(() => poll(() => steer("GET", "status"), isActive.value ? POLL_MS.active : POLL_MS.idle));
}
