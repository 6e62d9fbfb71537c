import type { JSX } from "preact";
import { placed, sizeLabel, type Rect } from "../mapping/geometry";
import { has } from "../show/entities";
import { viewSize, type Size } from "../show/views";
import { preference } from "../ui/preferences";
import { Preview } from "../ui/Preview";
import type { Region } from "./feed";

/** The server allows a page this many pictures at once. */
const MOST_PICTURES = 8;

export const showsPictures = preference("routing.pictures", true);

/** What the screens are showing, each over its region of the canvas. */
export function Pictures({ canvas, regions }: { canvas: Size; regions: readonly Region[] }): JSX.Element {
  const first = new Map<string, Rect>();
  for (const { screen, rect } of showsPictures.value ? regions : []) {
    if (screen && has(screen, "screen") && !first.has(screen) && first.size < MOST_PICTURES) first.set(screen, rect);
  }
  return (
    <>
      {[...first].map(([screen, rect]) => (
        <div key={screen} class="region-picture" style={placed(rect, canvas)}>
          <Preview view={screen} />
        </div>
      ))}
    </>
  );
}

export function RegionLabel({ name, screen, rect, outside }: Region & { outside?: boolean }): JSX.Element {
  const size = sizeLabel([rect[2], rect[3]]);
  const own = screen ? viewSize(screen) : undefined;
  return (
    <span class="region-label">
      {name && <b class="clipped">{name}</b>}
      <span class={`clipped ${own ? "" : "map-warned"}`}>{screen || "No screen"}</span>
      <span class="clipped dim">{own && sizeLabel(own) !== size ? `${size}, scaled to ${sizeLabel(own)}` : size}</span>
      {outside && <span class="region-fault">Outside the canvas</span>}
    </span>
  );
}
