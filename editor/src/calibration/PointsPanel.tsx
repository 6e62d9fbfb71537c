// Each point, with its error.
import { Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { rounded } from "../stage/questions";
import { Button } from "../ui/Button";
import { LongList } from "../ui/LongList";
import { NumberInput } from "../ui/NumberInput";
import { Empty, Panel } from "../ui/Panel";
import { calibration } from "./commands";
import { worstPoint } from "./marks";
import { setAxis } from "./points";
import { choosePoint, current, outcome, points, type Pair } from "./session";

const ROW_HEIGHT = 24;

function PointRow({ pair, index, worst }: { pair: Pair; index: number; worst: boolean }): JSX.Element {
  const { solution } = outcome.value;
  const error = solution?.errors[index];
  const remark = solution?.outliers.includes(index) ? "outlier" : worst ? "worst" : "";
  return (
    <div
      class={`item point-row ${remark}`}
      role="row"
      aria-selected={index === current.value}
      tabIndex={0}
      onFocus={() => choosePoint(index)}
      onClick={() => choosePoint(index)}
    >
      <span role="cell">{index + 1}</span>
      <span role="cell" class="clipped dim">
        {rounded(pair.world, 2).join(", ")}
      </span>
      <span role="cell" class="clipped">
        {pair.pixel.map((each) => each.toFixed(1)).join(", ")}
      </span>
      <span role="cell" class="error">
        <small>{remark}</small> {error === null ? "behind" : (error?.toFixed(2) ?? "–")}
      </span>
    </div>
  );
}

/** For a place that was surveyed, or a pixel that is known. */
function PointFields({ pair, index }: { pair: Pair; index: number }): JSX.Element {
  const fields = (part: keyof Pair, title: string, step: number): JSX.Element => (
    <div class="line">
      <span class="dim">{title}</span>
      {pair[part].map((value, axis) => (
        <NumberInput
          key={axis}
          label={`${title} ${"xyz".charAt(axis)}`}
          value={value}
          step={step}
          onCommit={(next) => setAxis(index, part, axis, next)}
        />
      ))}
    </div>
  );
  return (
    <div class="point-fields">
      {fields("world", "Place", 0.01)}
      {fields("pixel", "Pixel", 1)}
    </div>
  );
}

export function PointsPanel(): JSX.Element {
  const [index, worst] = [current.value ?? -1, worstPoint()];
  const steered = points.value[index];
  const tools = (
    <>
      <Button icon={Plus} label="Add a point" command={calibration.add} />
      <Button icon={Trash2} command={calibration.remove} />
    </>
  );
  return (
    <Panel name="Points" tools={tools}>
      {points.value.length ? (
        <div class="points" role="table" aria-label="Points">
          <div class="item point-row dim" role="row">
            {["", "Place (m)", "Pixel", "Error (px)"].map((title) => (
              <span key={title} role="columnheader">
                {title}
              </span>
            ))}
          </div>
          <LongList role="rowgroup" items={points.value} rowHeight={ROW_HEIGHT} reveal={index}>
            {(pair, at) => <PointRow key={at} pair={pair} index={at} worst={at === worst} />}
          </LongList>
        </div>
      ) : (
        <Empty title="No points yet">
          <p>Click a corner of the set in the 3D view. Then steer its crosshair until it lands on the real corner.</p>
        </Empty>
      )}
      {steered && <PointFields key={index} pair={steered} index={index} />}
    </Panel>
  );
}
