import type { JSX } from "preact";
import { Panel } from "../ui/Panel";

export function Properties({ ids }: { ids: readonly string[] }): JSX.Element {
  return <Panel name="Properties">{ids.join(", ")}</Panel>;
}
