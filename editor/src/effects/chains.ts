// Reading and editing a layer's effects, for the stack and the graph alike.
import { signal } from "@preact/signals";
import { apiGet } from "../link/http";
import { member, type Json } from "../link/json";
import { inTurn } from "../properties/model/writer";
import { duplicate, edit, merge, newGroup, remove, type EditOptions } from "../show/edits";
import { entity, followedIds, has, valueOf } from "../show/entities";
import { kindsOf, schema, tableOf, type Schema } from "../show/schema";
import { helpOf, titleOf } from "../show/titles";
import { notify } from "../ui/notices";
import { pick } from "../ui/Picker";
import { readWiring, writeWiring, type Connection, type InputsOf, type Wiring } from "./wiring";

export interface Effects {
  wiring: Wiring;
  /** Those of its kind, and then any others that connections name. */
  inputsOf: InputsOf;
  /** Whether its kind has that input. */
  hasInput: (node: string, input: string) => boolean;
}

/** The effects that are picked out in the stack and the graph. Their layer stays the selection. */
export const chosenEffects = followedIds();

const inputNames = signal<Readonly<Record<string, readonly string[]>> | undefined>(undefined);
let askedFor: Schema | undefined;

function inputsByKind(): typeof inputNames.value {
  if (askedFor !== schema.value) {
    const asked = (askedFor = schema.value);
    apiGet<Record<string, string[]>>("editor/effect-inputs").then(
      (reply) => asked === askedFor && (inputNames.value = reply),
      () => (askedFor = undefined),
    );
  }
  return inputNames.value;
}

/** The component that says what it does, known or not. */
export function kindOf(node: string): string | undefined {
  const names = Object.keys(entity(node)?.values ?? {});
  return names.find((name) => tableOf(name)?.implements.includes("filter")) ?? names.find((name) => !tableOf(name));
}

export function effectTitle(node: string): string {
  const kind = kindOf(node);
  return kind === undefined ? "Missing effect" : titleOf(kind);
}

/** Its id, unless that only repeats its kind. */
export function ownName(node: string): string {
  return titleOf(node) === effectTitle(node) ? "" : node;
}

export function isEnabled(node: string): boolean {
  return valueOf<boolean>(node, "effect", "enabled");
}

/** Undefined until the server has said what inputs there are. */
export function effectsOf(layer: string): Effects | undefined {
  const byKind = inputsByKind();
  if (!byKind) return undefined;
  const nodes = valueOf<(string | null)[]>(layer, "chain", "nodes").filter((node) => !!node) as string[];
  const connections = valueOf<(string | null | undefined)[][]>(layer, "chain", "connections").map(
    ([from, to, input]): Connection => [from || null, to || null, input ?? ""],
  );
  const declared = new Map(nodes.map((node) => [node, member(byKind, kindOf(node) ?? "")]));
  const inputs = new Map(
    nodes.map((node) => {
      const named = connections.flatMap(([, to, input]) => (to === node && input ? [input] : []));
      return [node, [...new Set([...(declared.get(node) ?? (named.length ? [] : ["in"])), ...named])]];
    }),
  );
  const inputsOf: InputsOf = (node) => inputs.get(node) ?? [];
  return {
    wiring: readWiring({ nodes, connections, output: valueOf<string | null>(layer, "chain", "output") }, inputsOf),
    inputsOf,
    hasInput: (node, input) => declared.get(node)?.includes(input) ?? true,
  };
}

function writeChain(
  layer: string,
  nodes: Json,
  connections: readonly Json[],
  output: string | null,
  how?: EditOptions,
): Promise<boolean> {
  // Unsetting is tidier, but would bring a template's wiring back.
  const inherits = has(layer, "from");
  const chain = {
    nodes,
    connections: connections.length || inherits ? connections : null,
    output: output ?? (inherits ? "" : null),
  };
  return merge({ [layer]: { chain } }, how);
}

export function setOrder(layer: string, nodes: readonly string[]): Promise<boolean> {
  return writeChain(layer, nodes, [], null);
}

/** The server judges the result, and says why it refuses a cycle. */
export function rewire(layer: string, change: (wiring: Wiring) => Wiring, how?: EditOptions): Promise<boolean> {
  return inTurn(async () => {
    const effects = effectsOf(layer);
    if (!effects) return false;
    const chain = writeWiring(change(effects.wiring), effects.inputsOf);
    if (!chain) notify("A graph needs at least one connection. Bypass or delete the effect instead.", "error");
    return !!chain && writeChain(layer, chain.nodes, chain.connections, chain.output, how);
  });
}

export function setEnabled(nodes: readonly string[], enabled: boolean): Promise<boolean> {
  const patch = (node: string): Json => ({ enabled: enabled && !has(node, "from") ? null : enabled });
  return merge(Object.fromEntries(nodes.map((node) => [node, { effect: patch(node) }])));
}

export async function duplicateEffects(nodes: readonly string[]): Promise<void> {
  const copies = await duplicate(nodes);
  if (copies.size) chosenEffects.value = [...copies.values()];
}

export async function deleteEffects(layer: string, nodes: readonly string[]): Promise<void> {
  if (nodes.every((node) => entity(node))) return void (await remove(nodes));
  // One that the chain only names cannot be deleted. Taking the others out of the list deletes them all the same.
  const left = valueOf<string[]>(layer, "chain", "nodes").filter((node) => !nodes.includes(node));
  await merge({ [layer]: { chain: { nodes: left } } });
}

/** Asks for a kind, and puts one last on each layer. In the graph, one with no input is left unconnected instead. */
export async function addEffect(layers: readonly string[], where: "stack" | "graph"): Promise<void> {
  const options = kindsOf("filter")
    .map((kind) => ({
      value: kind,
      title: titleOf(kind),
      help: (kind.startsWith("isf.") ? "Shader. " : "") + helpOf(tableOf(kind)),
    }))
    .sort((a, b) => a.title.localeCompare(b.title));
  const kind = await pick("Add an effect", options);
  if (kind === undefined) return;
  const how = { group: newGroup() };
  const name = kind.replace(/^(fx|isf)\./, "");
  const clipboard = { scrim: 1, entities: { [name]: { [kind]: {} } } };
  for (const layer of layers) {
    const before = effectsOf(layer);
    const reply = await edit<{ ids: Record<string, string> }>("paste", { clipboard, onto: layer }, how);
    const [added] = Object.values(reply?.ids ?? {});
    if (added === undefined) return;
    chosenEffects.value = [added];
    if (where === "graph" && before?.wiring.wires.length && !effectsOf(layer)?.inputsOf(added).length) {
      await rewire(layer, ({ nodes }) => ({ ...before.wiring, nodes }), how);
    }
  }
}
