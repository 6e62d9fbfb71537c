// Whatever runs beside the cue list: other timelines, streams, and outside control.
import { useComputed } from "@preact/signals";
import { Pause, Play } from "lucide-preact";
import type { JSX } from "preact";
import { timecode } from "../show/time";
import { titleOf } from "../show/titles";
import { command, status, timeline } from "../show/transport";
import { Button } from "../ui/Button";
import { Panel } from "../ui/Panel";
import { isLive } from "./commands";
import { ProblemList } from "./ProblemList";
import { timelines, type TimelineState } from "./running";
import { timelineName } from "./words";

function Timeline({ id, state, frame }: TimelineState): JSX.Element {
  const name = timelineName(id);
  const moving = state === "playing" || state === "parked";
  return (
    <li class="timeline-row" aria-label={name}>
      <button
        type="button"
        class="line grow"
        aria-label={`Run ${name}`}
        title="Show its cue list, and give it the large GO"
        onClick={() => (timeline.value = id)}
      >
        <b class="clipped grow">{name}</b>
        <span class={`run-state ${state}`}>{titleOf(state)}</span>
        <span class="dim">{timecode(frame)}</span>
      </button>
      <Button
        icon={moving ? Pause : Play}
        label={`${moving ? "Pause" : "Play"} ${name}`}
        disabled={!isLive()}
        onClick={() => command(moving ? "pause" : "play", undefined, id)}
      />
      <button
        type="button"
        class="button go"
        aria-label={`GO ${name}`}
        disabled={!isLive()}
        onClick={() => void command("go", undefined, id)}
      >
        GO
      </button>
    </li>
  );
}

function OtherTimelines(): JSX.Element {
  const others = timelines.value?.filter((each) => each.id !== timeline.value);
  return (
    <ul aria-label="Other timelines">
      {others?.map((each) => (
        <Timeline key={each.id} {...each} />
      ))}
    </ul>
  );
}

type Stream = { state: string; error: string | null };
type Counts = { received?: number; sent?: number; malformed?: number; dropped?: number; failed?: number };

function Streams(): JSX.Element {
  const { streams, inputs } = status.value ?? {};
  const all = [streams, inputs].flatMap((group) => Object.entries((group ?? {}) as Record<string, Stream>));
  return (
    <ul class="chips" aria-label="Streams and inputs">
      {all.map(([id, { state, error }]) => (
        <li key={id} class={state === "live" ? "good" : state === "waiting" ? "" : "bad"}>
          {id}: {state}
          {error && `, ${error}`}
        </li>
      ))}
    </ul>
  );
}

function Protocols(): JSX.Element {
  const all = Object.entries((status.value?.control ?? {}) as Record<string, Counts>);
  return (
    <ul class="chips" aria-label="Show control">
      {all.map(([protocol, { received, sent, malformed = 0, dropped = 0, failed = 0 }]) => {
        const lost = malformed + dropped + failed;
        return received || sent || lost ? (
          <li key={protocol} class={lost ? "bad" : "good"}>
            {protocol === "out" ? `${sent} sent` : `${titleOf(protocol)}: ${received} heard`}
            {lost > 0 && `, ${lost} ${protocol === "out" ? "failed" : "lost"}`}
          </li>
        ) : null;
      })}
    </ul>
  );
}

export function Systems(): JSX.Element {
  const several = useComputed(() => (timelines.value?.length ?? 0) > 1).value;
  return (
    <Panel name="Status" class="systems" scrolls>
      {several && <OtherTimelines />}
      <Streams />
      <Protocols />
      <ProblemList />
    </Panel>
  );
}
