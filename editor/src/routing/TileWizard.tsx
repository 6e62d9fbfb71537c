import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { placed, sizeLabel } from "../mapping/geometry";
import { NumberField, Problem, Row } from "../mapping/parts";
import { merge } from "../show/edits";
import { freeId, idsWith } from "../show/entities";
import { fieldOf } from "../show/schema";
import { Button } from "../ui/Button";
import { Checkbox, Select } from "../ui/Choices";
import { openDialog } from "../ui/Dialog";
import { lastChosen } from "./canvases";
import { faultOf, isGrid, MOST_TILES_EACH_WAY, planTiles, tilesPatch, type TileOrder } from "./tiles";

const DIAGRAM = [440, 250] as const;
const OUTPUTS = [
  ["", "None"],
  ["window", "A window for each screen"],
  ["virtual", "A virtual one for each screen"],
] as const;
const KINDS = [
  ["projection", "Projection"],
  ["led", "LED"],
] as const;

interface PartProps {
  order: TileOrder;
  change: (changes: Partial<TileOrder>) => void;
}

function TileDiagram({ order, change }: PartProps): JSX.Element {
  const { canvas, tiles } = planTiles(order);
  const scale = Math.min(DIAGRAM[0] / canvas[0], DIAGRAM[1] / canvas[1]);
  function assign(cell: string, screen: string): void {
    const existing = new Map(order.existing).set(cell, screen);
    if (!screen) existing.delete(cell);
    change({ existing });
  }
  return (
    <div class="tile-space" style={{ width: DIAGRAM[0], height: DIAGRAM[1] }}>
      <div class="tile-canvas" style={{ width: canvas[0] * scale, height: canvas[1] * scale }}>
        {tiles.map(({ cell, screen, isNew, rect }) => (
          <div key={cell} class={`tile ${isNew ? "new" : ""}`} style={placed(rect, canvas)} title={screen}>
            <Select
              label={`Screen at ${cell}`}
              value={isNew ? "" : screen}
              options={[["", "New"], ...idsWith("screen")]}
              onChange={(to) => assign(cell, to)}
            />
          </div>
        ))}
      </div>
    </div>
  );
}

function TileForm({ order, change }: PartProps): JSX.Element {
  const number = (label: string, value: number, max: number, set: (value: number) => void): JSX.Element => (
    <NumberField
      label={label}
      caption=""
      value={value}
      whole
      min={1}
      max={max}
      onCommit={(typed) => Number.isInteger(typed) && typed >= 1 && typed <= max && set(typed)}
    />
  );
  const [width, height] = order.resolution;
  const mostPixels = fieldOf("screen", "resolution")?.max ?? Infinity;
  return (
    <div class="tile-form">
      <Row label="Name">
        <input
          class="input grow"
          aria-label="Name"
          value={order.name}
          onInput={(event) => change({ name: event.currentTarget.value })}
        />
      </Row>
      <Row label="Columns, rows">
        {number("Columns", order.columns, MOST_TILES_EACH_WAY, (columns) => change({ columns }))}×
        {number("Rows", order.rows, MOST_TILES_EACH_WAY, (rows) => change({ rows }))}
      </Row>
      <h3>Each new screen</h3>
      <Row label="Pixels">
        {number("Width in pixels", width, mostPixels, (to) => change({ resolution: [to, height] }))}×
        {number("Height in pixels", height, mostPixels, (to) => change({ resolution: [width, to] }))}
      </Row>
      <Row label="Width">
        <NumberField
          label="Width in metres"
          caption=""
          unit="metres"
          value={order.metres}
          step={0.1}
          min={0.1}
          onCommit={(metres) => metres > 0 && change({ metres })}
        />
      </Row>
      <Row label="Kind">
        <Select<string>
          label="Kind of screen"
          value={order.kind}
          options={KINDS}
          onChange={(kind) => change({ kind })}
        />
      </Row>
      <h3>Also</h3>
      <Row label="Stage">
        <Checkbox label="Place them edge to edge" checked={order.place} onChange={(place) => change({ place })} />
      </Row>
      <Row label="Outputs">
        <Select<string>
          label="Outputs"
          value={order.outputs}
          options={OUTPUTS}
          onChange={(outputs) => change({ outputs })}
        />
      </Row>
    </div>
  );
}

function TileWizard({ close }: { close: (made?: string) => void }): JSX.Element {
  const refusal = useSignal<string | undefined>(undefined);
  const order = useSignal<TileOrder>({
    name: freeId("tiles"),
    columns: 3,
    rows: 1,
    resolution: [1920, 1080],
    metres: 4,
    kind: "projection",
    existing: new Map(),
    place: true,
    outputs: "",
  });
  function change(changes: Partial<TileOrder>): void {
    order.value = { ...order.value, ...changes };
    refusal.value = undefined;
  }
  const making = useSignal(false);
  async function create(): Promise<void> {
    const { name } = order.value;
    making.value = true;
    if (await merge(tilesPatch(order.value), { refused: (reason) => (refusal.value = reason) })) close(name);
    else making.value = false;
  }
  const fault = making.value ? undefined : faultOf(order.value);
  const problem = fault ?? refusal.value;
  return (
    <>
      <div class="tile-wizard">
        <TileForm order={order.value} change={change} />
        <div>
          <TileDiagram order={order.value} change={change} />
          <p class="dim" role="status" aria-label="Result">
            A canvas of {sizeLabel(planTiles(order.value).canvas)}, as a {isGrid(order.value) ? "feed" : "tiled"}{" "}
            routing. <br />
            Click a tile to make it a screen that you already have.
          </p>
        </div>
      </div>
      <footer>
        <span class="grow">{problem !== undefined && <Problem>{problem}</Problem>}</span>
        <Button label="Cancel" onClick={() => close()} />
        <Button label="Create" kind="primary" disabled={fault !== undefined || making.value} onClick={create} />
      </footer>
    </>
  );
}

export async function openTileWizard(): Promise<void> {
  lastChosen.value = (await openDialog("Tile screens", TileWizard)) ?? lastChosen.value;
}
