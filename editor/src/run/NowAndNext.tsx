import type { ComponentChildren, JSX } from "preact";
import { fps } from "../show/time";
import { status, transportState } from "../show/transport";
import { LayerPicture } from "./LayerPicture";
import { currentAt, markName, markOf, marks, nextAt, standbyAt } from "./marks";
import { layersComing, layersOn, layersOnCount, type LayerComing } from "./running";
import { countdown, labelOf } from "./words";

const SOON_SECONDS = 10;

function Layer({ id, children }: { id: string; children: ComponentChildren }): JSX.Element {
  return (
    <li>
      <LayerPicture id={id} />
      <span class="clipped grow">{labelOf(id) || id}</span>
      {children}
    </li>
  );
}

export function Now(): JSX.Element {
  const mark = marks.value[currentAt.value];
  const layers = layersOn.value ?? [];
  const unlisted = (layersOnCount.value ?? 0) - layers.length;
  return (
    <section class="moment now" aria-label="Now">
      <header>
        <h2>Now</h2>
        <strong class="clipped">{mark ? markName(mark) : "The start"}</strong>
      </header>
      <ul>
        {layers.map(({ id, left, length }, at) => (
          <Layer key={`${id}/${at}`} id={id}>
            <span class="dim" title="Left to play">
              {!left && transportState.value === "parked" ? "until GO" : countdown(left)}
            </span>
            <i style={{ width: `${100 * (1 - left / length)}%` }} />
          </Layer>
        ))}
        {unlisted > 0 && <li class="dim">And {unlisted} more</li>}
        {!layers.length && <li class="dim">Nothing is on</li>}
      </ul>
    </section>
  );
}

function Countdown(): JSX.Element | null {
  const now = status.value;
  const mark = marks.value[nextAt.value];
  if (!now || now.state === "ended") return null;
  // While it is parked, the playhead is on the frame before the break.
  const seconds = Math.max(0, (mark?.frame ?? now.duration) - now.frame - 1) / fps.value;
  const waiting = standbyAt.value >= 0 || now.state === "stopped" || (mark?.waits && !seconds);
  return (
    <output
      class={waiting ? "waiting" : seconds < SOON_SECONDS && now.state === "playing" ? "soon" : ""}
      aria-label="Countdown"
      aria-live="off"
    >
      {waiting ? "On GO" : countdown(seconds)}
    </output>
  );
}

function whenItComes({ seconds, after_go, break: gate }: LayerComing): string {
  const mark = markOf(gate);
  const from = after_go ? "GO" : mark && (mark.number ? `cue ${mark.number}` : markName(mark));
  if (!from) return `in ${countdown(seconds)}`;
  return seconds ? `${from} + ${countdown(seconds)}` : `on ${from}`;
}

export function Next(): JSX.Element {
  const mark = marks.value[nextAt.value];
  const layers = layersComing.value ?? [];
  return (
    <section class="moment next" aria-label="Next">
      <header>
        <h2>{standbyAt.value < 0 ? "Next" : "Standing by"}</h2>
        <strong class="clipped">{mark ? markName(mark) : "The end"}</strong>
        <Countdown />
      </header>
      <ul>
        {layers.map((each) => (
          <Layer key={each.id} id={each.id}>
            <span class="dim clipped">{whenItComes(each)}</span>
          </Layer>
        ))}
        {!layers.length && <li class="dim">No more layers start</li>}
      </ul>
    </section>
  );
}
