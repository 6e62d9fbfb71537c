import type { JSX } from "preact";
import { dot, minus, path } from "../../mapping/geometry";
import { isPicked, type Rig } from "../../mapping/handles";
import { NumberField } from "../../mapping/parts";
import { layoutOfSurface, reshape, surfaceField, surfacePatch, type Shape, type Surface } from "../surface";
import { changeSurface, Outline, Reset, type Mode } from "./mode";

const SIDES = ["Left", "Right", "Top", "Bottom"];

function nameOf(side: number): string {
  return `${SIDES[side]} blend edge`;
}

async function withWidths(
  shape: Shape,
  widths: readonly (readonly [side: number, pixels: number])[],
): Promise<{ edges: number[] }> {
  const zones = widths.map(([side, pixels]) => [side, Math.max(0, pixels)]);
  return { edges: (await reshape(shape, { zones })).edges };
}

function rig(surface: Surface): Rig | undefined {
  const zones = layoutOfSurface(surface)?.zones;
  if (!zones) return undefined;
  return {
    handles: zones.map(({ at, inward }, side) => ({ name: nameOf(side), at, along: inward })),
    async move(to) {
      const widths = zones.flatMap(({ at, inward, width }, side) => {
        const pixel = to.get(nameOf(side));
        return pixel ? [[side, Number((width + dot(minus(pixel, at), inward)).toFixed(1))] as const] : [];
      });
      return surfacePatch(surface, await withWidths(surface.shape, widths));
    },
    draw: () => (
      <>
        <Outline surface={surface} faint />
        {zones.map(
          ({ line, width }, side) =>
            width > 0 && <polyline key={side} class={isPicked(nameOf(side)) ? "picked" : ""} points={path(line)} />,
        )}
      </>
    ),
  };
}

function Bar({ surface }: { surface: Surface }): JSX.Element {
  return (
    <>
      <span class="line map-counts">
        {layoutOfSurface(surface)?.zones.map(({ width }, side) => (
          <NumberField
            key={side}
            label={`${SIDES[side]} blend`}
            caption={SIDES[side]}
            value={Number(width.toFixed(1))}
            min={0}
            onCommit={(pixels, group) => changeSurface(({ shape }) => withWidths(shape, [[side, pixels]]), group)}
          />
        ))}
        <span class="unit">px</span>
        <NumberField
          label="Blend gamma"
          caption="Gamma"
          value={surfaceField<number>(surface.id, "gamma")}
          step={0.05}
          onCommit={(gamma, group) => changeSurface(() => ({ gamma }), group)}
        />
      </span>
      <Reset what="blend" surface={surface} fields={() => ({ edges: null, gamma: null, lift: null })} />
    </>
  );
}

export const blendMode: Mode = {
  hint: "Drag an edge in, across the overlap. If the overlap looks dark, raise the gamma.",
  field: "edges",
  rig,
  Bar,
};
