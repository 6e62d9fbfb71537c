import { useComputed, useSignalEffect } from "@preact/signals";
import {
  ArrowRightToLine,
  BetweenVerticalStart,
  Diamond,
  Ellipsis,
  Flag,
  FoldHorizontal,
  Magnet,
  OctagonPause,
  Rows2,
  Scan,
  Scissors,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { select } from "../show/selection";
import { playhead, timeline } from "../show/transport";
import { Button } from "../ui/Button";
import { Select } from "../ui/Choices";
import { openMenu } from "../ui/Menu";
import { Panel } from "../ui/Panel";
import { useSize } from "../ui/size";
import { anywhere, focused, following } from "./actions/commands";
import { onContextMenu } from "./actions/menus";
import { timelineIds } from "./actions/timelines";
import { onDragLeave, onDragOver, onDrop } from "./gestures/dropping";
import { onDoubleClick, onHover, onPointerDown, onWheel } from "./gestures/pointer";
import { arrangement } from "./model/arrangement";
import { lanesShown } from "./model/lanes";
import { ghost } from "./model/shapes";
import { snapping } from "./model/snapping";
import { GUTTER, size, tall, xOf } from "./model/view";
import { Outline, Summary } from "./Outline";
import { keepPainted } from "./paint/canvas";
import "./timeline.css";
import { keepUp } from "./upkeep";

function Chooser(): JSX.Element {
  const entries = [
    anywhere.addTimeline,
    anywhere.renameTimeline,
    { title: "Its properties", run: () => select([timeline.peek()]) },
    anywhere.deleteTimeline,
  ];
  return (
    <>
      <h2>Timeline</h2>
      <div class="line timeline-chooser">
        <Select
          label="Timeline shown"
          value={timeline.value}
          options={timelineIds()}
          onChange={(id) => (timeline.value = id)}
        />
        <Button icon={Ellipsis} label="Timelines" onClick={(event) => openMenu(event, entries)} />
      </div>
    </>
  );
}

function Tools(): JSX.Element {
  return (
    <>
      <Summary />
      <Button icon={OctagonPause} showLabel label="Break" command={anywhere.addBreak} />
      <Button icon={Flag} showLabel label="Cue" command={anywhere.addCue} />
      <Button icon={Scissors} command={anywhere.split} />
      <Button icon={BetweenVerticalStart} command={anywhere.insert} />
      <Button icon={FoldHorizontal} command={focused.rippleDelete} />
      <hr />
      <Button icon={Magnet} command={anywhere.snap} pressed={snapping.value} />
      <Button icon={ArrowRightToLine} command={anywhere.follow} pressed={following.value} />
      <Button icon={Diamond} command={anywhere.lanes} pressed={lanesShown.value} />
      <Button icon={Rows2} command={anywhere.tall} pressed={tall.value} />
      <hr />
      <Button icon={ZoomOut} command={focused.zoomOut} />
      <Button icon={ZoomIn} command={focused.zoomIn} />
      <Button icon={Scan} command={focused.fit} />
    </>
  );
}

/** It is an element of its own, so that playing paints nothing. */
function Playhead(): JSX.Element {
  const line = useRef<HTMLDivElement>(null);
  useSignalEffect(() => {
    const x = Math.round(xOf(playhead.value));
    if (line.current) line.current.style.transform = `translateX(${x < GUTTER || x > size.value.width ? -99 : x}px)`;
  });
  return <div ref={line} class="timeline-playhead" />;
}

function Hint(): JSX.Element | null {
  const isEmpty = useComputed(() => !arrangement.value.bars.size && !ghost.value);
  if (!isEmpty.value) return null;
  return <p class="timeline-hint">Drag media or a layer here, or drop files from your desktop.</p>;
}

function Tracks(): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const measured = useSize(box);
  useLayoutEffect(() => void (measured.width && (size.value = measured)), [measured]);
  useEffect(() => keepPainted(canvas.current!), []);
  useEffect(keepUp, []);
  return (
    <div ref={box} class="timeline-tracks">
      <canvas
        ref={canvas}
        role="application"
        aria-label="Tracks"
        aria-description="The up and down arrows select layers, breaks and cues. The menu key lists what can be done."
        tabIndex={0}
        onPointerDown={onPointerDown}
        onPointerMove={onHover}
        onDblClick={onDoubleClick}
        onWheel={onWheel}
        onContextMenu={onContextMenu}
        onDragEnter={onDragOver}
        onDragOver={onDragOver}
        onDragLeave={onDragLeave}
        onDrop={onDrop}
      />
      <Outline />
      <Playhead />
      <Hint />
    </div>
  );
}

export function Timeline(): JSX.Element {
  return (
    <Panel name="Timeline" class="timeline" main heading={<Chooser />} tools={<Tools />}>
      <Tracks />
    </Panel>
  );
}
