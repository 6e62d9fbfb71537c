import type { JSX } from "preact";
import { Panel } from "../ui/Panel";

export function MediaPanel(): JSX.Element {
  return <Panel name="Media"></Panel>;
}
