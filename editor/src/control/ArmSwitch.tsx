import { useComputed } from "@preact/signals";
import { Cable, Unplug } from "lucide-preact";
import type { JSX } from "preact";
import { link } from "../link/links";
import { command, status } from "../show/transport";
import { Button } from "../ui/Button";
import { openMenu } from "../ui/Menu";

/** Says whether outside control is obeyed. Disarming takes a second step, as a stray tap would cut off the desk. */
export function ArmSwitch(): JSX.Element {
  const armed = useComputed(() => status.value?.armed !== false).value;
  const disarm = { title: "Disarm: ignore OSC, MIDI, DMX, UDP and timecode", whileLocked: true };
  return (
    <Button
      icon={armed ? Cable : Unplug}
      showLabel
      label={armed ? "Armed" : "Disarmed"}
      kind={armed ? undefined : "danger"}
      tip={armed ? "Outside control is obeyed" : "Outside control is ignored. Press to arm it"}
      disabled={link.state.value !== "open"}
      onClick={(event) => (armed ? openMenu(event, [{ ...disarm, run: () => command("disarm") }]) : command("arm"))}
    />
  );
}
