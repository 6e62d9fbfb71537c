// The editor's own camera: making it, moving it, and looking through another.
import { effect, signal, untracked } from "@preact/signals";
import { sameJson, type JsonObject } from "../link/json";
import { viewLink } from "../link/links";
import { poll } from "../link/pacing";
import { entity, has, onChanges, peekEntity, valueOf } from "../show/entities";
import { askThrough, EYE, type Pixel, type Point } from "./questions";

export interface Steps {
  orbit?: Pixel;
  pan?: Pixel;
  zoom?: number;
  frame?: readonly string[];
}

const FOV = 50;
const FOLLOW_MS = 60;
const SETTLE_MS = 300;

/** The camera or projector that is being looked through, or "". */
export const lookingThrough = signal("");
/** Whether the view is changing under the user's hand, so that speed matters more than detail. */
export const moving = signal(false);

/** Whether the server has the camera, since it was last wanted. */
export const eyeMade = signal(false);

let wanted = false;
// Where it last stood freely, for after a reconnection or another workspace.
let kept: JsonObject | undefined;
let pending: Steps | undefined;
let sending = false;
let settling: number | undefined;

/** Sets components of the camera. It rejects if they are refused, and does nothing while there is no view. */
export async function setEye(components: JsonObject): Promise<void> {
  if (wanted) await viewLink.request("merge", { [EYE]: components }, { transient: true });
}

/** For a failure that mends itself: all of the camera is sent again after a reconnection. */
function ignore(): void {}

export function noteMovement(): void {
  moving.value = true;
  clearTimeout(settling);
  settling = setTimeout(() => (moving.value = false), SETTLE_MS);
}

function sum(a: Pixel = [0, 0], b: Pixel = [0, 0]): Pixel {
  return [a[0] + b[0], a[1] + b[1]];
}

async function sendSteps(): Promise<void> {
  sending = true;
  for (let steps; (steps = pending);) {
    pending = undefined;
    await viewLink.request("navigate", { camera: EYE, ...steps }, { transient: true }).catch(ignore);
  }
  sending = false;
}

/** Steps that come while the server is busy are added up. It leaves whatever was being looked through. */
export function navigate(steps: Steps): void {
  if (lookingThrough.peek()) {
    lookingThrough.value = "";
    setEye({ camera: { fov: FOV } }).catch(ignore);
  }
  if (steps.frame) pending = undefined;
  pending = {
    frame: steps.frame ?? pending?.frame,
    orbit: sum(pending?.orbit, steps.orbit),
    pan: sum(pending?.pan, steps.pan),
    zoom: (pending?.zoom ?? 1) * (steps.zoom ?? 1),
  };
  if (!sending) void sendSteps();
}

/** Goes around what the view looks at, until the camera has this pitch and yaw. */
export function lookFrom(pitch: number, yaw: number): void {
  const [ownPitch, ownYaw] = valueOf<Point>(peekEntity(EYE), "transform", "rotation");
  navigate({ orbit: [yaw - ownYaw, ownPitch - pitch] });
}

/** With "", the camera goes back to where it was. */
export function lookThrough(id: string): void {
  lookingThrough.value = id;
  if (!id) setEye({ ...kept, camera: { fov: FOV } }).catch(ignore);
}

function follow(id: string): () => void {
  let last: JsonObject | undefined;
  return poll(async () => {
    const { fov, ...transform } = await askThrough(id);
    const next = { transform, camera: { fov } };
    if (lookingThrough.peek() !== id || sameJson(next, last)) return;
    await setEye(next);
    last = next;
  }, FOLLOW_MS);
}

function make(resolution: Pixel): void {
  const start = { transform: { position: [0, 4, 12], rotation: [-15, 0, 0] }, orbit: { distance: 12 } };
  wanted = true;
  setEye({ ...(kept ?? start), camera: { resolution, fov: FOV } }).then(() => (eyeMade.value = wanted), ignore);
  if (!kept) navigate({ frame: [], orbit: [25, 0] });
}

/** Has the camera exist, at this size, until the function that it returns is called. */
export function keepEye(size: () => Pixel): () => void {
  let madeFor = 0;
  const stops = [
    effect(() => {
      const [resolution, joins] = [size(), viewLink.joins.value];
      if (!joins || !resolution[0] || !resolution[1]) return;
      if (madeFor === joins) setEye({ camera: { resolution } }).catch(ignore);
      else untracked(() => make(resolution));
      madeFor = joins;
    }),
    effect(() => {
      const values = entity(EYE)?.values;
      if (values?.orbit && !lookingThrough.peek()) kept = { transform: values.transform, orbit: values.orbit };
    }),
    effect(() => {
      const id = lookingThrough.value;
      return id && viewLink.joins.value ? follow(id) : undefined;
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    pending = undefined;
    eyeMade.value = wanted = false;
    if (madeFor) viewLink.request("merge", { [EYE]: null }, { transient: true }).catch(ignore);
  };
}

/** Sets components of the camera now, when what they read changes, and after a reconnection. Returns what stops it. */
export function dressEye(components: () => JsonObject): () => void {
  let last: JsonObject | undefined;
  let lastFor = 0;
  return effect(() => {
    const [next, joins] = [components(), eyeMade.value ? viewLink.joins.value : 0];
    if (joins && (joins !== lastFor || !sameJson(next, last))) setEye(next).catch(ignore);
    [last, lastFor] = [next, joins];
  });
}

onChanges((changes) => {
  const change = changes.find(({ before }) => before?.id === lookingThrough.peek());
  if (!change) return;
  const id = change.after?.id ?? "";
  lookThrough(has(id, "camera") || has(id, "projector") ? id : "");
});
