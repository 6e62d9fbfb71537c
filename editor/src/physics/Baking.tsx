// The range to bake, the bake that is under way, and those that there are.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { select, selection } from "../show/selection";
import { parseTime, timecode } from "../show/time";
import { Button } from "../ui/Button";
import { NumberInput } from "../ui/NumberInput";
import { bakes, defaultBakeEnd, followBakes, type BakeReport } from "./bakes";
import { bakeRange, physics } from "./commands";
import { chosenBake } from "./series";
import { isBaking, order, physicsStatus } from "./status";

function RangeEnd({ label, end, usual }: { label: string; end: "start" | "end"; usual?: number }): JSX.Element {
  const set = (frame?: number): unknown => (bakeRange.value = { ...bakeRange.value, [end]: frame });
  return (
    <NumberInput
      label={label}
      value={bakeRange.value[end]}
      placeholder={usual === undefined ? "" : timecode(usual)}
      format={timecode}
      parse={parseTime}
      min={0}
      whole
      onCommit={(frame) => frame >= 0 && set(frame)}
      onClear={set}
    />
  );
}

function Progress(): JSX.Element {
  const { start = 0, end = 1, frame = 0 } = physicsStatus.value.baking;
  return (
    <div class="line">
      <progress class="grow" aria-label="Baking" value={frame - start} max={end - start} />
      <span>{Math.floor((100 * (frame - start)) / (end - start))}%</span>
      <Button label="Cancel" onClick={() => order("DELETE", "bake")} />
    </div>
  );
}

function BakeRow({ id, ready, stale }: BakeReport): JSX.Element {
  function choose(): void {
    chosenBake.value = id;
    select([id]);
  }
  return (
    <button type="button" role="option" class="item" aria-selected={selection.value.includes(id)} onClick={choose}>
      <span class="grow clipped">{id}</span>
      {!ready ? (
        <span class="overloaded" title="Its file is missing, damaged or still being read">
          Not read
        </span>
      ) : stale ? (
        <span class="stale" title="What it simulated has changed since. Bake again">
          Stale
        </span>
      ) : (
        <span class="dim">Up to date</span>
      )}
    </button>
  );
}

function Failure(): JSX.Element | null {
  const { error } = physicsStatus.value.baking;
  return error === undefined ? null : (
    <p class="physics-failure" role="alert">
      The bake failed: {error}
    </p>
  );
}

export function Baking(): JSX.Element {
  useEffect(() => followBakes(true), []);
  return (
    <>
      <div class="line bake-range">
        <RangeEnd label="From" end="start" usual={0} />
        <span class="dim">to</span>
        <RangeEnd label="To" end="end" usual={defaultBakeEnd.value} />
      </div>
      {isBaking.value ? <Progress /> : <Button command={physics.bake} kind="primary" />}
      <Failure />
      <div class="bake-list" role="listbox" aria-label="Bakes">
        {bakes.value.map((each) => (
          <BakeRow key={each.id} {...each} />
        ))}
      </div>
    </>
  );
}
