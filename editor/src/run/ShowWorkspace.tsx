import "./run.css";
import "./desk.css";
import "./narrow.css";
import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { SHOW } from "../show/entities";
import { status, timeline } from "../show/transport";
import { Button } from "../ui/Button";
import { Empty, Panel } from "../ui/Panel";
import { Preview } from "../ui/Preview";
import { useView } from "../ui/ViewChoice";
import { keepAwake } from "./awake";
import { isLive, operate } from "./commands";
import { CueList } from "./CueList";
import { Desk } from "./Desk";
import { Health } from "./Health";
import { Next, Now } from "./NowAndNext";
import { followRunning } from "./running";
import { Systems } from "./Systems";

function Programme(): JSX.Element {
  const [view, chooser] = useView("show.preview");
  // The chooser lets go of the focus, or the arrows would turn it and not the standby.
  const tools = <span onChange={({ target }) => (target as HTMLElement).blur()}>{chooser}</span>;
  return (
    <Panel name="Preview" class="programme" tools={tools}>
      {view === undefined ? <Empty title="The show has no screen" /> : <Preview view={view} />}
    </Panel>
  );
}

function PanicBanner(): JSX.Element | null {
  if (!useComputed(() => status.value?.panic).value) return null;
  return (
    <div class="panic-banner" role="alert">
      <span class="grow">
        <b>Panic.</b> The audience cannot see the show, which still obeys.
      </span>
      <Button command={operate.release} />
    </div>
  );
}

// A browser presses the focused button as Space is let go, and again and again while Enter is held.
function spareButtons(): () => void {
  const spare = (event: KeyboardEvent): void => {
    if (document.querySelector("dialog[open]")) return;
    if (event.type === "keyup" ? event.key === " " : event.key === "Enter" && event.repeat) event.preventDefault();
  };
  const listening = new AbortController();
  addEventListener("keydown", spare, { signal: listening.signal });
  addEventListener("keyup", spare, { signal: listening.signal });
  return () => listening.abort();
}

export function ShowWorkspace(): JSX.Element {
  useLayoutEffect(() => {
    // Whichever timeline was being edited, GO starts out as the show's.
    timeline.value = SHOW;
    document.body.classList.add("running-show");
    return () => document.body.classList.remove("running-show");
  }, []);
  useEffect(followRunning, []);
  useEffect(keepAwake, []);
  useEffect(spareButtons, []);
  return (
    <div class={`show-mode ${isLive() ? "" : "stale"}`}>
      <Health />
      <div class="show-panels">
        <CueList />
        <Now />
        <Next />
        <Programme />
        <Systems />
      </div>
      <PanicBanner />
      <Desk />
    </div>
  );
}
