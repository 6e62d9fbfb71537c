import type { JSX } from "preact";
import { Panel } from "../ui/Panel";

export function StageWorkspace(): JSX.Element {
  return <Panel name="Stage"></Panel>;
}
