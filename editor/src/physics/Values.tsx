// The plot, with what chooses its source and its values.
import { Download, Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { idsWith } from "../show/entities";
import { selection } from "../show/selection";
import { Button } from "../ui/Button";
import { Select } from "../ui/Choices";
import { openMenuUnder, type MenuEntry } from "../ui/Menu";
import { notifyOfFailure } from "../ui/notices";
import { Empty } from "../ui/Panel";
import { bakes } from "./bakes";
import { Plot } from "./Plot";
import { chosenBake, exportCsv, followSeries, hasSource, isLive, MOST_PLOTTED, ownerOf } from "./series";
import { pinned, plotted, plottedBake, togglePinned, valuesOf, wanted } from "./series";

/** A value is offered once, for all of the selection that have it. */
async function valuesMenu(): Promise<MenuEntry[]> {
  const byTitle = new Map<string, string[]>();
  for (const { address, unit } of await valuesOf(selection.value)) {
    const title = `${address.slice(ownerOf(address).length + 1)} (${unit})`;
    byTitle.set(title, [...(byTitle.get(title) ?? []), address]);
  }
  const items = [...byTitle].map(([title, addresses]) => {
    const missing = addresses.filter((each) => !pinned.value.includes(each));
    const room = MOST_PLOTTED - pinned.value.length;
    return {
      title,
      checked: !missing.length,
      enabled: () => !missing.length || room > 0,
      run: () => (missing.length ? missing.slice(0, room) : addresses).forEach(togglePinned),
    };
  });
  return items.length ? items : [{ title: "Select a body, a joint or a cable that was simulated" }];
}

/** An event forgets its element once it has been handled, and the menu opens later than that. */
function chooseValue({ currentTarget }: MouseEvent): void {
  valuesMenu().then((entries) => openMenuUnder(currentTarget as Element, entries), notifyOfFailure);
}

function Hint(): JSX.Element {
  const [title, advice] = !idsWith("body").length
    ? ["Nothing is a body yet", "Select something on the stage, and choose from Body, Join or Hang."]
    : !hasSource.value
      ? ["Nothing has been simulated", "Simulate to try it in the 3D view, or Bake to put it on the outputs."]
      : wanted.value.length
        ? ["No values for this", "It was not part of what was simulated."]
        : ["Nothing is plotted", "Select a body, a joint or a cable."];
  return (
    <Empty title={title}>
      <p>{advice}</p>
    </Empty>
  );
}

export function Values(): JSX.Element {
  useEffect(followSeries, []);
  const ready = bakes.value.filter((each) => each.ready).map(({ id }) => id);
  return (
    <div class="physics-values">
      <div class="line">
        {plottedBake.value !== undefined && ready.length > 1 ? (
          <Select
            label="Plotted bake"
            value={plottedBake.value}
            options={ready}
            onChange={(id) => (chosenBake.value = id)}
          />
        ) : (
          <h3 class="clipped">{isLive.value ? "Live simulation" : plottedBake.value}</h3>
        )}
        <span class="grow clipped dim">A visual aid, not a rigging calculation</span>
        <Button icon={Plus} label="Add a value" showLabel disabled={!hasSource.value} onClick={chooseValue} />
        <Button
          icon={Download}
          label="Export CSV"
          showLabel
          disabled={!hasSource.value}
          onClick={() => exportCsv().catch(notifyOfFailure)}
        />
      </div>
      {plotted.value.length ? <Plot all={plotted.value} /> : <Hint />}
    </div>
  );
}
