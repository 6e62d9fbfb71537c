import { OctagonX, Pause, Play, Square, StepBack } from "lucide-preact";
import type { JSX } from "preact";
import { useComputed } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { SHOW } from "../show/entities";
import { command, status, timeline, transportState } from "../show/transport";
import { Button } from "../ui/Button";
import { useOutsidePress } from "../ui/outside";
import { isLive, operate } from "./commands";
import { goMeaning } from "./marks";
import { go } from "./running";

// The second button is in another place, so that a double tap stops nothing.
function Stop(): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [asking, setAsking] = useState(false);
  useOutsidePress(box, asking, () => setAsking(false));
  useEffect(() => setAsking(false), [transportState.value, timeline.value]);
  return (
    <div class="stop" ref={box}>
      <Button
        icon={Square}
        showLabel
        label="Stop"
        pressed={asking}
        disabled={!isLive() || transportState.value === "stopped"}
        onClick={() => setAsking(!asking)}
      />
      {asking && (
        <Button
          kind="danger"
          label="Stop and go dark"
          disabled={!isLive()}
          onClick={() => {
            setAsking(false);
            return command("stop");
          }}
        />
      )}
    </div>
  );
}

function Go(): JSX.Element {
  const meaning = isLive() ? goMeaning.value : "No connection";
  return (
    <button
      type="button"
      class={`big-go ${go.value?.does ?? ""} ${transportState.value}`}
      aria-label="GO"
      aria-describedby="go-meaning"
      title="GO (Space)"
      disabled={!isLive() || go.value?.does === "nothing"}
      onClick={() => operate.go.run?.()}
    >
      <b>GO</b>
      <span id="go-meaning" class="clipped">
        {timeline.value === SHOW ? meaning : `${timeline.value}: ${meaning}`}
      </span>
    </button>
  );
}

/** The buttons that run the show. */
export function Desk(): JSX.Element {
  const moving = transportState.value === "playing" || transportState.value === "parked";
  const panicking = useComputed(() => status.value?.panic === true).value;
  return (
    <div class="desk" role="group" aria-label="Run">
      <div class="desk-transport">
        <Button icon={StepBack} showLabel label="Back" command={operate.back} />
        <Button icon={moving ? Pause : Play} showLabel label={moving ? "Pause" : "Play"} command={operate.pause} />
        <Stop />
      </div>
      <Go />
      <Button icon={OctagonX} showLabel kind="danger" class="panic" pressed={panicking} command={operate.panic} />
    </div>
  );
}
