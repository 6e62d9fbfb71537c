import type { JSX } from "preact";
import { path, toParts } from "../../mapping/geometry";
import { isPicked, pick, pickedHandles, type Rig } from "../../mapping/handles";
import { NumberField } from "../../mapping/parts";
import { Checkbox } from "../../ui/Choices";
import { notify } from "../../ui/notices";
import { layoutOfSurface, reshape, surfacePatch, type Surface, type Warp } from "../surface";
import { changeSurface, Outline, PositionFields, Reset, type Mode } from "./mode";

const MOST_POINTS = 33;
// With more each way, marks of the usual size cover their neighbours.
const MOST_SPARSE = 17;

function nameOf(column: number, row: number): string {
  return `Grid point, row ${row + 1}, column ${column + 1}`;
}

function rig(surface: Surface): Rig | undefined {
  const layout = layoutOfSurface(surface);
  if (!layout) return undefined;
  const look = Math.max(...countsOf(surface)) > MOST_SPARSE ? "dense" : "";
  const points = layout.points.flatMap((across, row) =>
    across.map((at, column) => ({ name: nameOf(column, row), at, column, row, class: look })),
  );
  return {
    handles: points,
    async move(to) {
      const moves = points.flatMap(({ name, column, row }) =>
        to.has(name) ? [[column, row, ...(to.get(name) ?? [])]] : [],
      );
      return surfacePatch(surface, { warp: (await reshape(surface.shape, { points: moves })).warp });
    },
    draw: () => (
      <>
        <Outline surface={surface} />
        {layout.lines.map((line, at) => (
          <polyline key={at} points={path(line)} />
        ))}
      </>
    ),
  };
}

/** Zeros until the server has laid it out. */
function countsOf(surface: Surface): [columns: number, rows: number] {
  const points = layoutOfSurface(surface)?.points;
  return [points?.[0]?.length ?? 0, points?.length ?? 0];
}

/** Gives the grid so many columns, or rows. */
async function resample(way: "columns" | "rows", count: number, group?: string): Promise<boolean> {
  if (!Number.isInteger(count) || count < 2 || count > MOST_POINTS) {
    notify(`The editor makes grids of 2 to ${MOST_POINTS} points each way`, "warning");
    return false;
  }
  pick([]);
  return changeSurface(async (surface) => {
    const [columns, rows] = countsOf(surface);
    const { warp, moved } = await reshape(surface.shape, {
      resample: way === "rows" ? [columns, count] : [count, rows],
    });
    if (moved >= 0.5) notify(`This grid moves the picture by up to ${moved.toFixed(1)} pixels`, "warning");
    return { warp };
  }, group);
}

function reset({ shape: { warp } }: Surface): { warp: Warp } {
  const all = !pickedHandles().length;
  return {
    warp: warp.map((across, row) =>
      across.map((point, column) =>
        all || isPicked(nameOf(column, row)) ? toParts([column, row], [across.length - 1, warp.length - 1]) : point,
      ),
    ),
  };
}

function Bar({ surface }: { surface: Surface }): JSX.Element {
  const [columns, rows] = countsOf(surface);
  const counts = { whole: true, min: 2, max: MOST_POINTS, disabled: !rows };
  return (
    <>
      <PositionFields />
      <span class="line map-counts">
        <NumberField
          label="Columns"
          value={columns}
          {...counts}
          onCommit={(to, group) => resample("columns", to, group)}
        />
        <NumberField label="Rows" value={rows} {...counts} onCommit={(to, group) => resample("rows", to, group)} />
      </span>
      <Checkbox
        label="Smooth"
        checked={surface.shape.smooth}
        onChange={(smooth) => changeSurface(() => ({ smooth }))}
      />
      <Reset what={pickedHandles().length ? "selected" : "grid"} surface={surface} fields={reset} />
    </>
  );
}

export const gridMode: Mode = {
  hint: "Drag points to bend the picture. A box around several selects them all.",
  field: "warp",
  rig,
  Bar,
};
