// Values over time, in a lane for each unit.
import { useSignal, type Signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { SHOW, valueOf } from "../show/entities";
import { fps } from "../show/time";
import { playhead, seek, timeline } from "../show/transport";
import { pixelIn } from "../stage/pointer";
import { Button } from "../ui/Button";
import { startDrag } from "../ui/drag";
import { useSize } from "../ui/size";
import { extent, pathOf, Scale, shortNumber, valueScale } from "./scales";
import { isLive, pinned, plottedBake, togglePinned, type Series } from "./series";

const MARGIN = { left: 62, right: 12, bottom: 18, between: 6 };
const LEAST_LIVE_SECONDS = 5;
const COLORS = ["#5fa8ee", "#4fd1b5", "#c792ea", "#e5c04b", "#f78fb3", "#a3d977", "#ff9e64", "#cdd1d9"];

type Hovered = Signal<number | undefined>;

function bakeTimeline(): string {
  return valueOf<string | null>(plottedBake.value, "layer", "timeline") ?? SHOW;
}

/** The frame that the 3D view shows, if it is known. */
function frameShowing(all: readonly Series[]): number | undefined {
  if (isLive.value) return Math.max(...all.map(({ start, samples }) => start + samples.length - 1));
  return timeline.value === bakeTimeline() ? playhead.value : undefined;
}

function timeScale(all: readonly Series[], width: number): Scale {
  const [first, last] = extent(all.flatMap(({ start, samples }) => [start, start + samples.length - 1]));
  const least = isLive.value ? LEAST_LIVE_SECONDS * fps.value : 1;
  return new Scale(first, Math.max(last, first + least), MARGIN.left, width - MARGIN.right);
}

interface LaneProps {
  all: readonly Series[];
  unit: string;
  time: Scale;
  top: number;
  bottom: number;
}

function Lane({ all, unit, time, top, bottom }: LaneProps): JSX.Element {
  const own = all.filter((each) => each.unit === unit);
  const values = valueScale(own, bottom, top);
  const across = (value: number): JSX.SVGAttributes<SVGLineElement> => {
    const y = Math.round(values.pixelOf(value)) + 0.5;
    return { x1: time.near, x2: time.far, y1: y, y2: y };
  };
  return (
    <g>
      <rect class="lane" x={time.near} y={top} width={time.far - time.near} height={bottom - top} />
      {values.ticks(16).map((tick) => (
        <g key={tick}>
          <line class="rule" {...across(tick)} />
          <text x={time.near - 5} y={values.pixelOf(tick) + 3} text-anchor="end">
            {shortNumber(tick)} {unit}
          </text>
        </g>
      ))}
      {own.map((each) => (
        <g key={each.address} stroke={COLORS[all.indexOf(each) % COLORS.length]}>
          {each.rated !== undefined && (
            <line class="rated" aria-label={`Rated load of ${each.address}`} {...across(each.rated)} />
          )}
          <path aria-label={each.address} d={pathOf(each, time, values)} />
        </g>
      ))}
    </g>
  );
}

/** Apart from the lanes, which so are not drawn again for each frame. */
function Cursors({
  all,
  time,
  bottom,
  hovered,
}: Pick<LaneProps, "all" | "time" | "bottom"> & { hovered: Hovered }): JSX.Element {
  const cursor = (name: string, frame: number | undefined): JSX.Element | false =>
    frame !== undefined &&
    frame >= time.from &&
    frame <= time.to && <line class={name} x1={time.pixelOf(frame)} x2={time.pixelOf(frame)} y1={0} y2={bottom} />;
  return (
    <>
      {cursor("hovered", hovered.value)}
      {cursor("playhead", frameShowing(all))}
    </>
  );
}

function Key({ all, series, hovered }: { all: readonly Series[]; series: Series; hovered: Hovered }): JSX.Element {
  const { address, unit, start, samples, rated } = series;
  const peak = useMemo(() => extent(samples)[1], [samples]);
  const now = samples[(hovered.value ?? frameShowing(all) ?? NaN) - start];
  return (
    <li class="line">
      <i style={{ background: COLORS[all.indexOf(series) % COLORS.length] }} />
      <span class="clipped" title={address}>
        {address}
      </span>
      <b>{now === undefined ? "–" : `${shortNumber(now)} ${unit}`}</b>
      {rated !== undefined && (
        <span
          class={peak > rated ? "overloaded" : "dim"}
          title={`${shortNumber(peak)} of a rated ${shortNumber(rated)} ${unit}`}
        >
          peak {Math.round((100 * peak) / rated)}%
        </span>
      )}
      {pinned.value.includes(address) && (
        <Button icon={X} label={`Remove ${address}`} onClick={() => togglePinned(address)} />
      )}
    </li>
  );
}

export function Plot({ all }: { all: readonly Series[] }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const hovered = useSignal<number | undefined>(undefined);
  const time = timeScale(all, width);
  const units = [...new Set(all.map(({ unit }) => unit))];
  const bottom = height - MARGIN.bottom;
  const pitch = bottom / units.length;
  const frameAt = (event: PointerEvent): number =>
    Math.round(time.valueAt(box.current ? pixelIn(box.current, event)[0] : 0));

  function scrub(press: PointerEvent): void {
    if (press.button !== 0 || isLive.value) return;
    timeline.value = bakeTimeline();
    seek(frameAt(press));
    startDrag(press, { move: (event) => seek(frameAt(event)) });
  }

  return (
    <>
      <ul class="plot-keys" aria-label="Plotted values">
        {all.map((each) => (
          <Key key={each.address} all={all} series={each} hovered={hovered} />
        ))}
      </ul>
      <div
        ref={box}
        class={`plot ${isLive.value ? "" : "seeks"}`}
        onPointerDown={scrub}
        onPointerMove={(event) => (hovered.value = frameAt(event))}
        onPointerLeave={() => (hovered.value = undefined)}
      >
        {time.far > time.near && pitch > 2 * MARGIN.between && (
          <svg role="figure" aria-label="Values over time">
            {units.map((unit, at) => (
              <Lane
                key={unit}
                all={all}
                unit={unit}
                time={time}
                top={at * pitch + MARGIN.between}
                bottom={(at + 1) * pitch}
              />
            ))}
            {time.ticks(56, fps.value).map((seconds) => (
              <text key={seconds} x={time.pixelOf(seconds * fps.value)} y={height - 5} text-anchor="middle">
                {seconds} s
              </text>
            ))}
            <Cursors all={all} time={time} bottom={bottom} hovered={hovered} />
          </svg>
        )}
      </div>
    </>
  );
}
