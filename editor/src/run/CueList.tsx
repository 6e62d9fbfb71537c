import { Hand } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { SHOW } from "../show/entities";
import { timecode } from "../show/time";
import { command, timeline } from "../show/transport";
import { Button } from "../ui/Button";
import { LongList } from "../ui/LongList";
import { Empty, Panel } from "../ui/Panel";
import { useSize } from "../ui/size";
import { isLive, operate } from "./commands";
import { currentAt, markName, marks, nextAt, standbyAt, type Mark } from "./marks";

const ROW_HEIGHT = 48;

function Row({ mark, at }: { mark: Mark; at: number }): JSX.Element {
  const standing = at === standbyAt.value;
  const current = at === currentAt.value;
  const role = standing ? "standby" : current ? "now" : at === nextAt.value ? "next" : "";
  return (
    <button
      type="button"
      class={`cue-row ${role} ${at < currentAt.value ? "past" : ""}`}
      style={{ height: ROW_HEIGHT }}
      aria-label={markName(mark)}
      aria-current={current}
      aria-pressed={standing}
      aria-disabled={!mark.number}
      title={mark.number ? "Stand by this cue" : "Only a cue with a number can stand by"}
      onClick={() => {
        if (mark.number && isLive()) void command("standby", standing ? undefined : mark.number);
      }}
    >
      <b class="clipped">{mark.number}</b>
      <span class="clipped grow">{mark.label || (mark.number ? "" : mark.ids[0])}</span>
      {role && <em>{role}</em>}
      <span class="dim">{timecode(mark.frame)}</span>
      <span class="waits" title={mark.waits ? "Waits for GO" : undefined}>
        {mark.waits && <Hand role="img" aria-label="Waits for GO" />}
      </span>
    </button>
  );
}

export function CueList(): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const { height } = useSize(box);
  const [current, next] = [currentAt.value, nextAt.value];
  // A cue that was just tapped stays under the finger. Otherwise the list turns the page, to show what follows.
  useEffect(() => {
    const list = box.current?.querySelector("[data-long-list]");
    if (!list) return;
    const standing = standbyAt.peek() >= 0;
    const [top, bottom] = [(standing ? next : current) * ROW_HEIGHT, (next + (standing ? 1 : 2)) * ROW_HEIGHT];
    if (top >= list.scrollTop && bottom <= list.scrollTop + height) return;
    const wanted = standing ? Math.min(top, list.scrollTop) : top - ROW_HEIGHT;
    list.scrollTop = Math.max(wanted, (next + 1) * ROW_HEIGHT - height);
  }, [current, next, height]);
  return (
    <Panel
      name="Cue list"
      class="cue-list"
      heading={<h2 class="clipped">{timeline.value === SHOW ? "Cue list" : `Cue list of ${timeline.value}`}</h2>}
      tools={standbyAt.value >= 0 && <Button command={operate.clear} label="Clear standby" />}
    >
      <div class="pane" ref={box}>
        {marks.value.length ? (
          <LongList items={marks.value} rowHeight={ROW_HEIGHT}>
            {(mark, at) => <Row key={`${mark.frame}/${mark.ids[0]}`} mark={mark} at={at} />}
          </LongList>
        ) : (
          <Empty title="No cues or breaks">
            <p>GO plays the timeline through. To make it wait, leave Show mode and add breaks and cues to it.</p>
          </Empty>
        )}
      </div>
    </Panel>
  );
}
