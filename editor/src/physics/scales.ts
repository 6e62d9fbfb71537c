// From samples to the pixels of a plot.
import { clamp } from "../ui/numbers";
import type { Series } from "./series";

/** Takes `from` to `near` and `to` to `far`. */
export class Scale {
  constructor(
    readonly from: number,
    readonly to: number,
    readonly near: number,
    readonly far: number,
  ) {}

  pixelOf(value: number): number {
    return this.near + ((value - this.from) / (this.to - this.from)) * (this.far - this.near);
  }

  valueAt(pixel: number): number {
    const part = clamp((pixel - this.near) / (this.far - this.near), 0, 1);
    return this.from + part * (this.to - this.from);
  }

  /** Multiples of 1, 2 or 5 times a power of ten, in `unit`s, at least so many pixels apart. */
  ticks(pixelsApart: number, unit = 1): number[] {
    const least = ((this.to - this.from) / unit / Math.max(1, Math.abs(this.far - this.near))) * pixelsApart;
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((each) => each * power >= least) ?? 10);
    const first = Math.ceil(this.from / unit / step);
    const count = Math.floor(this.to / unit / step) - first + 1;
    return Array.from({ length: count }, (_, at) => Number(((first + at) * step).toPrecision(12)));
  }
}

export function extent(samples: readonly number[]): [least: number, most: number] {
  let [least, most] = [Infinity, -Infinity];
  for (const each of samples) {
    least = Math.min(least, each);
    most = Math.max(most, each);
  }
  return [least, most];
}

/** It takes in the ratings, and for a force, zero. It is never so narrow that rounding looks like movement. */
export function valueScale(lane: readonly Series[], bottom: number, top: number): Scale {
  const marks = lane.flatMap(({ samples, rated, unit }) => [
    ...extent(samples),
    ...(rated === undefined ? [] : [rated]),
    ...(unit.startsWith("N") ? [0] : []),
  ]);
  const [least, most] = extent(marks);
  const margin = Math.max((most - least) * 0.06, Math.abs(most) * 0.005, 0.005);
  return new Scale(least - margin, most + margin, bottom, top);
}

/** Samples that share a column of pixels become their least and their most, so that no peak is lost. */
export function pathOf({ start, samples }: Series, time: Scale, values: Scale): string {
  const stride = Math.ceil((time.to - time.from) / Math.max(1, time.far - time.near));
  const points: string[] = [];
  for (let at = 0; at < samples.length; at += stride) {
    const x = time.pixelOf(start + at).toFixed(1);
    const column = samples.slice(at, at + stride);
    const ends = [...new Set(extent(column))].sort((a, b) => column.indexOf(a) - column.indexOf(b));
    for (const each of ends) points.push(`${x} ${values.pixelOf(each).toFixed(1)}`);
  }
  return `M${points.join("L")}`;
}

export function shortNumber(value: number): string {
  return String(Math.abs(value) >= 1000 ? Math.round(value) : Number(Number(value.toFixed(4)).toPrecision(4)));
}
