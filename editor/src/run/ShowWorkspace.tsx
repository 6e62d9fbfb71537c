import type { JSX } from "preact";
import { Panel } from "../ui/Panel";

export function ShowWorkspace(): JSX.Element {
  return <Panel name="Show"></Panel>;
}
