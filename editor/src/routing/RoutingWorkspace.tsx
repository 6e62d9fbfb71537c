import type { JSX } from "preact";
import { Panel } from "../ui/Panel";

export function RoutingWorkspace(): JSX.Element {
  return <Panel name="Routing"></Panel>;
}
