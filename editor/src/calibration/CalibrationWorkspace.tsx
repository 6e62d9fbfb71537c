import type { JSX } from "preact";
import { Panel } from "../ui/Panel";

export function CalibrationWorkspace(): JSX.Element {
  return <Panel name="Calibration"></Panel>;
}
