// Pulling a body of the live simulation about with the pointer.
import { newestOnly } from "../link/pacing";
import { has, valueOf } from "../show/entities";
import { select } from "../show/selection";
import type { Hold } from "../stage/pointer";
import { EYE, type Picked, type Pixel } from "../stage/questions";
import { ancestorsOf } from "../stage/tree";
import { notifyOfFailure } from "../ui/notices";
import { liveState, steer } from "./status";

// The server lets go of a body whose holder it has not heard from for two seconds.
const HEARTBEAT_MS = 400;

function isDynamic(id: string): boolean {
  return has(id, "body") && valueOf(id, "body", "kind") === "dynamic";
}

/** For a <StageView>'s `onPress`. It beats a handle over the body, since an edit would only restart the simulation. */
export function grabBody({ entity, point }: Picked, pressed: Pixel, event: PointerEvent): Hold | undefined {
  if (liveState.peek() !== "running" || event.shiftKey || entity === null || !point) return undefined;
  if (![entity, ...ancestorsOf(entity)].some(isDynamic)) return undefined;
  let to = pressed;
  let isOver = false;
  const grabbed = steer("POST", "grab", { entity, point }).catch(notifyOfFailure);
  const pull = newestOnly<void>(async () => (await grabbed) && !isOver && steer("PATCH", "grab", { camera: EYE, to }));
  const heartbeat = setInterval(pull, HEARTBEAT_MS);
  const letGo = (): void => {
    isOver = true;
    clearInterval(heartbeat);
    grabbed.then(() => steer("DELETE", "grab")).catch(() => undefined);
  };
  return {
    move(pixel) {
      to = pixel;
      pull();
    },
    end() {
      letGo();
      if (to === pressed) select([entity]);
    },
    cancel: letGo,
  };
}
