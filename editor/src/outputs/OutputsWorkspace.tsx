import type { JSX } from "preact";
import { Panel } from "../ui/Panel";

export function OutputsWorkspace(): JSX.Element {
  return <Panel name="Outputs"></Panel>;
}
