// How a field is put to people: its unit, its axes, and a line about it.
import type { Json } from "../../link/json";
import type { Field } from "../../show/schema";
import { capitalised, helpOf } from "../../show/titles";

const SHORT_UNITS = new Map([
  ["pixels", "px"],
  ["source pixels", "px"],
  ["degrees", "°"],
  ["seconds", "s"],
  ["metres", "m"],
  ["metres a second", "m/s"],
  ["metres a second squared", "m/s²"],
  ["degrees a second", "°/s"],
  ["kilograms", "kg"],
  ["newtons", "N"],
  ["frames a second", "fps"],
  ["source frames", "frames"],
  ["samples a second", "Hz"],
]);
const AXIS_NAMES: readonly (readonly [RegExp, string])[] = [
  [/^(resolution|size|box|cell|maze)$/, "W H D"],
  [/^(rect|region)$/, "X Y W H"],
  [/^edges$/, "L R T B"],
  [/^distortion$/, "k1 k2"],
];
// Beyond this a bound is only there to keep the arithmetic safe.
const HUGE = 1e5;

export function shortUnit({ unit }: Field): string | undefined {
  return SHORT_UNITS.get(unit ?? "") ?? unit?.replace(" a second", "/s");
}

export function axisNames(name: string, length: number): string[] {
  const named = AXIS_NAMES.find(([pattern]) => pattern.test(name))?.[1].split(" ") ?? [];
  return (named.length >= length ? named : length < 4 ? ["X", "Y", "Z"] : ["1", "2", "3", "4"]).slice(0, length);
}

/** What a reference to nothing means, where its help says so. */
export function nullMeaning({ help }: Field): string {
  const meaning = /\bnull is ([^.,;]+)/.exec(help ?? "")?.[1] ?? "none";
  return capitalised(meaning);
}

export function valueText(value: Json | undefined): string {
  return value === null || value === undefined || value === "" ? "none" : JSON.stringify(value).replaceAll(",", ", ");
}

function rangeText({ min = -Infinity, max = Infinity, unit, type }: Field): string {
  const [hasMin, hasMax] = [min > -HUGE, max < HUGE];
  const range = hasMin && hasMax ? `From ${min} to ${max}` : hasMin ? `From ${min}` : hasMax ? `Up to ${max}` : "";
  return type === "color" || !(range || unit) ? "" : `${[range || "In", unit].join(" ").trim()}.`;
}

/** Its help, its range and its default. */
export function describe(field: Field): string {
  const initial = field.default === null || field.default === undefined || field.default === "" || field.items;
  const parts = [helpOf(field), rangeText(field), !initial && `Default ${valueText(field.default)}.`];
  return parts.filter(Boolean).join(" ");
}
