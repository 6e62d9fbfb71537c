import "./routing.css";
import type { JSX } from "preact";
import { useSurvey } from "../mapping/survey";
import { Split } from "../ui/Split";
import { Library } from "./Library";
import { RoutingMap } from "./RoutingMap";
import { RoutingSettings } from "./RoutingSettings";

export function RoutingWorkspace(): JSX.Element {
  useSurvey();
  return (
    <Split name="the library" side="left" size={270}>
      <Library />
      <Split name="the routing's settings" side="right" size={310}>
        <RoutingMap />
        <RoutingSettings />
      </Split>
    </Split>
  );
}
