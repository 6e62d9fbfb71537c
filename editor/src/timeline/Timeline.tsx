import type { JSX } from "preact";
import { Panel } from "../ui/Panel";

export function Timeline(): JSX.Element {
  return <Panel name="Timeline"></Panel>;
}
