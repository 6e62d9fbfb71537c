// A wire that is being drawn with the pointer: where it can land, and what that changes.
import type { Effects } from "./chains";
import { inputPoint, outputPoint, type Box, type Layout, type Point } from "./layout";
import { wireInto, withoutWire, withWire, type Wiring } from "./wiring";

/** A node's input. With a `to` of null it is the graph's output. */
export interface Inlet {
  to: string | null;
  input: string;
}

/** Either end is missing while the pointer holds it. A `from` of null is the layer's picture. */
export interface Strand {
  from?: string | null;
  inlet?: Inlet;
  /** Where it was pulled out of. */
  pulled?: Inlet;
}

export const OUTPUT: Inlet = { to: null, input: "" };

const REACH = 18;

export function sameInlet(a: Inlet | undefined, b: Inlet | undefined): boolean {
  return !!a && a.to === b?.to && a.input === b.input;
}

/** Undefined if nothing is connected. With no effects, the output has the layer's picture. */
export function feedOf({ nodes, wires, output }: Wiring, { to, input }: Inlet): string | null | undefined {
  if (to === null) return output ?? (nodes.length ? undefined : null);
  return wireInto(wires, to, input)?.from;
}

export function inletsOf({ wiring, inputsOf }: Effects): Inlet[] {
  return [...wiring.nodes.flatMap((to) => inputsOf(to).map((input) => ({ to, input }))), OUTPUT];
}

export function inletPoint(layout: Layout, { inputsOf }: Effects, { to, input }: Inlet): Point {
  if (to === null) return inputPoint(layout.output);
  return inputPoint(layout.nodes.get(to) ?? layout.output, inputsOf(to).indexOf(input));
}

export function outletPoint(layout: Layout, from: string | null): Point {
  return outputPoint((from === null ? undefined : layout.nodes.get(from)) ?? layout.picture);
}

function isNear(box: Box | undefined, [x, y]: Point): boolean {
  if (!box) return false;
  return x > box.x - REACH && x < box.x + box.width + REACH && y > box.y - 4 && y < box.y + box.height + 4;
}

/** The strand with its loose end on the box that is under `at`, if there is one. */
export function landed(strand: Strand, at: Point, layout: Layout, effects: Effects): Strand {
  if (strand.inlet) {
    const boxes = [...layout.nodes, [null, layout.picture] as const];
    return { ...strand, from: boxes.find(([node, box]) => node !== strand.inlet?.to && isNear(box, at))?.[0] };
  }
  const away = (inlet: Inlet): number => Math.abs(inletPoint(layout, effects, inlet)[1] - at[1]);
  const [inlet] = inletsOf(effects)
    .filter(({ to }) =>
      to === null ? isNear(layout.output, at) : to !== strand.from && isNear(layout.nodes.get(to), at),
    )
    .sort((a, b) => away(a) - away(b));
  return { ...strand, inlet };
}

/** Why the show cannot have it, where the server could not even be asked. */
export function objectionTo({ from, inlet, pulled }: Strand): string | undefined {
  if (inlet?.to === null && from === null) return "The output takes an effect. Bypass them to see the plain picture.";
  if (pulled?.to === null && !inlet) return "The output always takes an effect. Connect another one to replace it.";
  return undefined;
}

export function withStrand(wiring: Wiring, { from, inlet, pulled }: Strand): Wiring {
  const rest = pulled && pulled.to !== null ? withoutWire(wiring, pulled.to, pulled.input) : wiring;
  if (!inlet || from === undefined) return rest;
  return inlet.to === null ? { ...rest, output: from } : withWire(rest, { from, to: inlet.to, input: inlet.input });
}
