import "./stage.css";
import { useSignal } from "@preact/signals";
import { Compass, Focus, SlidersHorizontal } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { sameJson } from "../link/json";
import { LiveBadge } from "../physics/LiveBadge";
import { idsWith, onChanges, type Change } from "../show/entities";
import { select, selectByClick } from "../show/selection";
import { Button } from "../ui/Button";
import { Select } from "../ui/Choices";
import { openMenu } from "../ui/Menu";
import { Panel } from "../ui/Panel";
import { Preview } from "../ui/Preview";
import { useSize } from "../ui/size";
import { dressEye, eyeMade, keepEye, lookingThrough, lookThrough, moving, noteMovement } from "./eye";
import { handlesComponent, holdHandle, hover, litHandle } from "./handles";
import { pixelIn, pressView, wheelView, type PressHandlers } from "./pointer";
import { EYE, type Picked, type Pixel } from "./questions";
import { Switches, switchesComponent } from "./Switches";
import { view, VIEW_PANEL } from "./viewCommands";

interface StageViewProps extends PressHandlers {
  /** It shows no selection and no handles. */
  bare?: boolean;
  /** They come before the view's own, in its header. */
  tools?: ComponentChildren;
  /** They lie over the picture, whose pixels are CSS pixels. */
  children?: ComponentChildren;
}

function selectPicked({ entity }: Picked, event: PointerEvent): void {
  if (entity !== null) selectByClick(entity, event);
  else if (!event.shiftKey) select([]);
}

/** So that the view is as quick for a number that is dragged in a panel, or by another editor, as for a handle. */
function noteDrags(changes: readonly Change[]): void {
  const isMoved = ({ before, after }: Change): boolean =>
    !!after?.set && after.values !== after.set && !sameJson(before?.values.transform, after.values.transform);
  if (changes.some(isMoved)) noteMovement();
}

function Surface({ bare, onPress, onClick = selectPicked, children }: StageViewProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const size = useSignal<Pixel>([0, 0]);
  const drawn = useSignal(false);
  useEffect(() => void (size.value = [Math.round(width), Math.round(height)]), [size, width, height]);
  useEffect(() => keepEye(() => size.value), [size]);
  useEffect(() => dressEye(() => ({ preview: switchesComponent() })), []);
  useEffect(() => (bare ? undefined : dressEye(() => ({ selection: handlesComponent() }))), [bare]);
  useEffect(() => (bare ? undefined : onChanges(noteDrags)), [bare]);

  const take: PressHandlers["onPress"] = (found, pixel, event) =>
    onPress?.(found, pixel, event) ?? (found.grip && !event.shiftKey ? holdHandle(found.grip) : undefined);
  return (
    <div
      ref={box}
      class={`stage-view ${litHandle.value === "none" ? "" : "on-handle"}`}
      role="application"
      aria-label="The stage"
      aria-busy={!drawn.value}
      tabIndex={0}
      onPointerDown={(press) => pressView(press, { onPress: take, onClick })}
      onPointerMove={(event) => !bare && !event.buttons && hover(pixelIn(event.currentTarget, event))}
      onPointerLeave={() => hover(undefined)}
      onWheel={wheelView}
      onContextMenu={(event) => event.preventDefault()}
    >
      {eyeMade.value && (
        <Preview
          view={EYE}
          fills
          detail={moving.value ? 0.5 / devicePixelRatio : Math.min(1, 1.5 / devicePixelRatio)}
          onFrame={() => (drawn.value = true)}
        />
      )}
      {children}
      <LiveBadge />
    </div>
  );
}

/** The panel with the 3D view. A page has one at a time, since the editor has one camera. */
export function StageView(props: StageViewProps): JSX.Element {
  const switching = useSignal(false);
  const lenses = [...idsWith("camera"), ...idsWith("projector")];
  const tools = (
    <>
      {props.tools}
      {props.tools && <hr />}
      <Select
        label="Look through"
        value={lookingThrough.value}
        options={[["", "Free camera"], ...lenses]}
        onChange={lookThrough}
      />
      <Button icon={Focus} command={props.bare ? view.frameAll : view.frame} />
      <Button
        icon={Compass}
        label="Look from"
        onClick={(event) => openMenu(event, [view.front, view.side, view.top, "-", view.frameAll])}
      />
      <Button
        icon={SlidersHorizontal}
        label="What the view shows"
        pressed={switching.value}
        onClick={() => (switching.value = !switching.value)}
      />
    </>
  );
  return (
    <Panel name={VIEW_PANEL} class="stage-panel" tools={tools} main>
      <Surface {...props} />
      {switching.value && <Switches />}
    </Panel>
  );
}
