import type { JSX } from "preact";
import { Panel } from "../ui/Panel";

export function ControlWorkspace(): JSX.Element {
  return <Panel name="Control"></Panel>;
}
