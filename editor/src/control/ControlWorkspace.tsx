import "./control.css";
import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { peekEntity } from "../show/entities";
import { selection } from "../show/selection";
import { AddButton } from "../ui/AddButton";
import { Tabs } from "../ui/Choices";
import { Panel } from "../ui/Panel";
import { Split } from "../ui/Split";
import { SearchInput } from "../ui/TextInput";
import { followActivity } from "./activity";
import { ArmSwitch } from "./ArmSwitch";
import { Behaviours } from "./Behaviours";
import { chosen, listing, search } from "./commands";
import { Devices } from "./Devices";
import { Inspector } from "./Inspector";
import { followMessages, learning, learnNext } from "./messages";
import { Monitor } from "./Monitor";
import { Overrides } from "./Overrides";
import { DEVICE_KINDS } from "./parts";
import { BEHAVIOUR_RECIPES, DEVICE_RECIPES } from "./recipes";

function Lists(): JSX.Element {
  const isDevices = listing.value === "Devices";
  const tabs = (
    <Tabs
      label="List"
      value={listing.value}
      options={["Behaviours", "Devices"]}
      onChange={(tab) => (listing.value = tab)}
    />
  );
  const tools = (
    <>
      {!isDevices && <SearchInput label="Search behaviours" value={search.value} onInput={(t) => (search.value = t)} />}
      <AddButton
        tip={isDevices ? "Add a device" : "Add a behaviour"}
        entries={() => (isDevices ? DEVICE_RECIPES : BEHAVIOUR_RECIPES)}
      />
      <hr />
      <ArmSwitch />
    </>
  );
  return (
    <Panel name="Control" heading={tabs} tools={tools} main>
      {isDevices ? <Devices /> : <Behaviours />}
    </Panel>
  );
}

// What is selected from elsewhere, such as the list of problems, brings its list forward.
function followSelection(): void {
  const kinds = peekEntity(selection.value[0] ?? "")?.kinds;
  if (!kinds || chosen.peek() !== undefined) return;
  if (kinds.has("behaviour")) listing.value = "Behaviours";
  else if (DEVICE_KINDS.some((kind) => kinds.has(kind))) listing.value = "Devices";
}

export function ControlWorkspace(): JSX.Element {
  useEffect(followActivity, []);
  useEffect(followMessages, []);
  useSignalEffect(followSelection);
  useSignalEffect(() => {
    if (learning.value && learning.value.id !== chosen.value) learnNext(undefined);
  });
  return (
    <Split name="behaviour" side="right" size={380}>
      <Split name="monitor" side="bottom" size={Math.round(innerHeight * 0.36)}>
        <Split name="overrides" side="right" size={Math.round(innerWidth * 0.2)}>
          <Lists />
          <Overrides />
        </Split>
        <Monitor />
      </Split>
      <Inspector />
    </Split>
  );
}
