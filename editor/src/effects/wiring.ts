// A chain as wires, whether the show has it as a stack or as a graph, and the way back.

/** `from` is null for the layer's own picture. */
interface Wire {
  from: string | null;
  to: string;
  input: string;
}

export interface Wiring {
  nodes: readonly string[];
  wires: readonly Wire[];
  /** Null if there are no nodes, or the chain names something that is not one. */
  output: string | null;
}

export type Connection = [from: string | null, to: string | null, input: string];

/** The component `chain`. */
interface Chain {
  nodes: readonly string[];
  connections: readonly Connection[];
  output: string | null;
}

export type InputsOf = (node: string) => readonly string[];

function stackWires(nodes: readonly string[], inputsOf: InputsOf): Wire[] {
  return nodes.flatMap((to, at) =>
    inputsOf(to)
      .slice(0, 1)
      .map((input) => ({ from: nodes[at - 1] ?? null, to, input })),
  );
}

export function wireInto(wires: readonly Wire[], to: string, input: string | undefined): Wire | undefined {
  return wires.find((wire) => wire.to === to && wire.input === input);
}

/** Leaves out a connection that follows another to the same input, or has an end outside the chain. */
export function readWiring({ nodes, connections, output }: Chain, inputsOf: InputsOf): Wiring {
  const last = nodes.at(-1) ?? null;
  if (!connections.length) return { nodes, wires: stackWires(nodes, inputsOf), output: last };
  const wires: Wire[] = [];
  for (const [from, to, named] of connections) {
    if (to === null || !nodes.includes(to)) continue;
    const input = named || inputsOf(to)[0];
    if (input !== undefined && !wireInto(wires, to, input)) wires.push({ from, to, input });
  }
  return {
    nodes,
    wires: wires.filter(({ from }) => from === null || nodes.includes(from)),
    output: output === null ? last : nodes.includes(output) ? output : null,
  };
}

/** The order in which a stack has exactly these wires, if there is one. */
export function stackOrder({ nodes, wires, output }: Wiring, inputsOf: InputsOf): string[] | null {
  const order: string[] = [];
  for (let at = output; at !== null && !order.includes(at); at = wireInto(wires, at, inputsOf(at)[0])?.from ?? null)
    order.unshift(at);
  // What comes before a node with no input is not seen, so it is the rest, in the order that it has.
  order.unshift(...nodes.filter((node) => !order.includes(node)));
  const stacked = stackWires(order, inputsOf);
  const same = stacked.every(({ from, to, input }) => wireInto(wires, to, input)?.from === from);
  return same && stacked.length === wires.length && (order.at(-1) ?? null) === output ? order : null;
}

/** A stack wherever one would do. Null if it cannot be said, as a chain with no connections is a stack. */
export function writeWiring(wiring: Wiring, inputsOf: InputsOf): Chain | null {
  const order = stackOrder(wiring, inputsOf);
  if (order) return { nodes: order, connections: [], output: null };
  const connections = wiring.wires.map(({ from, to, input }): Connection => [from, to, input]);
  return connections.length ? { nodes: wiring.nodes, connections, output: wiring.output } : null;
}

export function withoutWire(wiring: Wiring, to: string, input: string): Wiring {
  return { ...wiring, wires: wiring.wires.filter((wire) => wire.to !== to || wire.input !== input) };
}

export function withWire(wiring: Wiring, wire: Wire): Wiring {
  return { ...wiring, wires: [...withoutWire(wiring, wire.to, wire.input).wires, wire] };
}

/** The nodes whose pictures lead to the output. */
export function nodesInUse({ wires, output }: Wiring): Set<string> {
  const used = new Set(output === null ? [] : [output]);
  for (const node of used) for (const { from, to } of wires) if (to === node && from !== null) used.add(from);
  return used;
}
