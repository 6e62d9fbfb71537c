// Which components are shown, in what order, and which could be added.
import { member } from "../../link/json";
import { SHOW, type Entity } from "../../show/entities";
import { closureOf, kindsOf, schema, tableOf } from "../../show/schema";

const EARLY = ["transform", "blend", "chain", "layer", "route"];
const LATE = ["if", "wait", "cooldown"];
// These have places of their own in the panel, or belong to other programs.
const NOT_OFFERED = ["from", "keys", "chain", "declared", "selection"];

/** Whether it says what its entity is, as `clip` or `screen` does. */
export function isDefining(component: string): boolean {
  const kinds = closureOf(tableOf(component)?.implements ?? []);
  const defines = ["source", "filter", "role", "trigger"].some((each) => kinds.has(each));
  return !["layer", "effect"].includes(component) && (defines || ["animate", "timeline", "break"].includes(component));
}

function rank(component: string): number {
  if (isDefining(component)) return -1;
  if (EARLY.includes(component)) return EARLY.indexOf(component);
  const isAction = tableOf(component)?.implements.includes("action");
  return EARLY.length + (component === "keys" ? 3 : isAction ? 2 : LATE.includes(component) ? 1 : 0);
}

function kindSets(subjects: readonly Entity[]): ReadonlySet<string>[] {
  return [...new Set(subjects.map(({ kinds }) => kinds))];
}

/** Those that all of them have, known or not. Every picture has a `chain`, if only an empty one. */
export function sharedComponents(subjects: readonly Entity[]): string[] {
  const sets = kindSets(subjects).map((kinds) => (kinds.has("source") ? new Set(kinds).add("chain") : kinds));
  return [...(sets[0] ?? [])]
    .filter((name) => !member(schema.value.interfaces, name) && sets.every((kinds) => kinds.has(name)))
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
}

function clashes(kinds: ReadonlySet<string>): boolean {
  const exclusive = Object.entries(schema.value.interfaces).filter(([, each]) => each.exclusive);
  return exclusive.some(([name]) => kindsOf(name).filter((each) => kinds.has(each)).length > 1);
}

/** What has a role already is offered only what needs nothing more, and is no mere part of some other kind of thing. */
function suits(kinds: ReadonlySet<string>, component: string): boolean {
  if (clashes(closureOf([...kinds, component]))) return false;
  if (!kinds.has("role") || kinds.has(component)) return true;
  const isPart = Object.values(schema.value.interfaces).some(({ requires }) => requires.includes(component));
  return !isPart && needsAreMet(kinds, component);
}

function needsAreMet(kinds: ReadonlySet<string>, component: string): boolean {
  return tableOf(component)?.requires.every((each) => kinds.has(each)) ?? true;
}

/** Those that some of them lack and all of them could have. One that `belongs` is made for entities like these. */
export function addableComponents(subjects: readonly Entity[]): { name: string; belongs: boolean }[] {
  const sets = kindSets(subjects);
  const isShow = subjects.every(({ id }) => id === SHOW);
  const wouldBe = (name: string, kind: string): boolean => closureOf([name]).has(kind);
  return Object.entries(schema.value.components)
    .filter(([name, table]) => !NOT_OFFERED.includes(name) && !table.transient_only && (isShow || !table.show_only))
    .filter(([name]) => !wouldBe(name, "effect") && !(isShow && (wouldBe(name, "role") || wouldBe(name, "behaviour"))))
    .filter(([name]) => sets.some((kinds) => !kinds.has(name)) && sets.every((kinds) => suits(kinds, name)))
    .map(([name, { requires, show_only }]) => ({
      name,
      belongs: show_only ?? (requires.length > 0 && sets.every((kinds) => needsAreMet(kinds, name))),
    }));
}
