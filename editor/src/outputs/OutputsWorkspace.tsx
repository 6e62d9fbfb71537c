import "./outputs.css";
import type { JSX } from "preact";
import { useSurvey } from "../mapping/survey";
import { Split } from "../ui/Split";
import { OutputList } from "./OutputList";
import { OutputMap } from "./OutputMap";
import { OutputSettings } from "./OutputSettings";

export function OutputsWorkspace(): JSX.Element {
  useSurvey();
  return (
    <Split name="the list of outputs" side="left" size={230}>
      <OutputList />
      <Split name="the output's settings" side="right" size={310}>
        <OutputMap />
        <OutputSettings />
      </Split>
    </Split>
  );
}
