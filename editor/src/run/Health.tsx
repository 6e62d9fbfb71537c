// The strip of clocks and counts at the top of Show mode.
import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ArmSwitch } from "../control/ArmSwitch";
import { timecode } from "../show/time";
import { titleOf } from "../show/titles";
import { playhead, status, transportState } from "../show/transport";
import { timeOfDay } from "./words";

const CLOCK_MS = 250;
const ALARM_MS = 5000;

function Playhead(): JSX.Element {
  return (
    <output class="big" aria-label="Playhead" aria-live="off">
      {timecode(playhead.value)}
    </output>
  );
}

function useNow(): number {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), CLOCK_MS);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export function Health(): JSX.Element {
  const now = useNow();
  const dropped = useComputed(() => status.value?.dropped).value;
  const last = useRef({ dropped, atMs: 0 });
  if (dropped !== last.current.dropped) last.current = { dropped, atMs: last.current.dropped === undefined ? 0 : now };
  return (
    <div class="health">
      <output class={`run-state ${transportState.value}`} aria-label="State">
        {titleOf(transportState.value)}
      </output>
      <Playhead />
      <span class="grow" />
      <span class={now - last.current.atMs < ALARM_MS ? "dropping" : "dim"} title="Frames dropped since the start">
        <output aria-label="Dropped frames" aria-live="off">
          {dropped ?? 0}
        </output>{" "}
        dropped
      </span>
      <ArmSwitch />
      <time class="big dim" aria-label="Time of day">
        {timeOfDay(now)}
      </time>
    </div>
  );
}
