// What each way of editing a surface supplies, and the pieces that they share.
import { RotateCcw } from "lucide-preact";
import type { FunctionComponent, JSX } from "preact";
import type { JsonObject } from "../../link/json";
import { path, type Point } from "../../mapping/geometry";
import { pickedHandles, placePicked, withRig, type Rig } from "../../mapping/handles";
import { NumberField } from "../../mapping/parts";
import { merge } from "../../show/edits";
import { Button } from "../../ui/Button";
import { currentSurface, layoutOfSurface, surfacePatch, type Surface } from "../surface";

export interface Mode {
  hint: string;
  /** The field that its handles change. */
  field: string;
  rig(surface: Surface): Rig | undefined;
  /** The controls under the board. */
  Bar: FunctionComponent<{ surface: Surface }>;
}

type Fields = JsonObject | undefined;

/** Edits the surface as it is after the nudges that are on their way. Says whether it was applied. */
export async function changeSurface(
  fields: (now: Surface) => Fields | Promise<Fields>,
  group?: string,
): Promise<boolean> {
  const applied = await withRig(async () => {
    const now = currentSurface();
    const changed = now && (await fields(now));
    return now && changed && merge(surfacePatch(now, changed), { group });
  });
  return applied === true;
}

export function Outline({ surface, faint }: { surface: Surface; faint?: boolean }): JSX.Element {
  return (
    <>
      {layoutOfSurface(surface)?.zones.map(({ side }, at) => (
        <polyline key={at} class={faint ? "faint" : ""} points={path(side)} />
      ))}
    </>
  );
}

/** Where the picked handles are. Typing into one lines them all up on it. */
export function PositionFields(): JSX.Element {
  const picked = pickedHandles();
  const field = (label: string, axis: 0 | 1): JSX.Element => {
    const values = new Set(picked.map(({ at }) => Number(at[axis].toFixed(2))));
    const moved = (at: Point, value: number): Point => (axis === 0 ? [value, at[1]] : [at[0], value]);
    return (
      <NumberField
        label={label}
        unit="px"
        value={values.size === 1 ? [...values][0] : undefined}
        placeholder={values.size > 1 ? "Mixed" : ""}
        disabled={!picked.length}
        onCommit={(value, group) => placePicked(({ at }) => moved(at, value), group)}
      />
    );
  };
  return (
    <>
      {field("X", 0)}
      {field("Y", 1)}
    </>
  );
}

interface ResetProps {
  what: string;
  surface: Surface;
  fields: (now: Surface) => Fields | Promise<Fields>;
}

export function Reset({ what, surface, fields }: ResetProps): JSX.Element {
  return (
    <Button
      icon={RotateCcw}
      showLabel
      label={`Reset ${what}`}
      class="map-last"
      disabled={!surface.exists}
      onClick={() => changeSurface(fields)}
    />
  );
}
