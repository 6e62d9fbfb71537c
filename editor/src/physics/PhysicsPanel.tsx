import "./physics.css";
import { Box, Cable, Link, Pause, Play, RotateCcw, Weight } from "lucide-preact";
import type { ComponentChild, JSX } from "preact";
import { fieldOf } from "../show/schema";
import { Switch } from "../stage/Switches";
import { Button } from "../ui/Button";
import { openMenu } from "../ui/Menu";
import { Panel } from "../ui/Panel";
import { Split } from "../ui/Split";
import { Baking } from "./Baking";
import { physics, physicsOpen } from "./commands";
import { bodyMenu, hangMenu, joinMenu } from "./rigging";
import { liveState } from "./status";
import { Values } from "./Values";

const OVERLAYS = ["trajectories", "velocities", "contacts", "joints", "tension", "stress"];
const MENUS = [
  ["Body", Box, bodyMenu],
  ["Join", Link, joinMenu],
  ["Hang", Cable, hangMenu],
] as const;

export function PhysicsButton(): JSX.Element {
  return <Button icon={Weight} command={physics.panel} pressed={physicsOpen.value} />;
}

function Tools(): JSX.Element {
  const runs = liveState.value === "running";
  return (
    <>
      {MENUS.map(([label, icon, entries]) => (
        <Button key={label} label={label} icon={icon} showLabel onClick={(event) => openMenu(event, entries())} />
      ))}
      <hr />
      <Button
        icon={runs ? Pause : Play}
        label={runs ? "Pause" : "Simulate"}
        showLabel
        command={physics.simulate}
        class="simulate"
      />
      <Button icon={RotateCcw} label="Reset" showLabel command={physics.reset} />
    </>
  );
}

function PhysicsPanel(): JSX.Element {
  return (
    <Panel name="Physics" class="physics" tools={<Tools />}>
      <div class="physics-side">
        <div class="physics-overlays" role="group" aria-label="Overlays">
          {OVERLAYS.map((name) => {
            const field = fieldOf("preview", name);
            return field && <Switch key={name} name={name} field={field} />;
          })}
        </div>
        <Baking />
      </div>
      <Values />
    </Panel>
  );
}

/** Puts the panel under a <StageView>, while it is open. */
export function WithPhysics({ children }: { children: ComponentChild }): JSX.Element {
  if (!physicsOpen.value) return <>{children}</>;
  return (
    <Split name="physics" side="bottom" size={250}>
      {children}
      <PhysicsPanel />
    </Split>
  );
}
