import type { JSX } from "preact";
import { setField } from "../show/edits";
import { idsWith, valueOf } from "../show/entities";
import { select } from "../show/selection";
import { Button } from "../ui/Button";
import { Checkbox } from "../ui/Choices";
import { LongList } from "../ui/LongList";
import { openMenu } from "../ui/Menu";
import { Empty, NoMatches } from "../ui/Panel";
import { activities } from "./activity";
import { chosen, control, listed } from "./commands";
import { BEHAVIOUR_RECIPES } from "./recipes";
import { sentenceOf } from "./sentence";
import { Words } from "./Words";

const ROW_HEIGHT = 44;
const FLASH_MS = 1000;

function Activity({ id, enabled }: { id: string; enabled: boolean }): JSX.Element | null {
  const now = activities.value.get(id);
  if (!now) return null;
  return (
    <>
      {now.firedMs !== undefined && performance.now() - now.firedMs < FLASH_MS && <i key={now.times} class="flash" />}
      {now.enabled !== enabled && <span class="badge">{now.enabled ? "On" : "Off"} for now</span>}
      {now.waiting !== undefined && <span class="badge waiting">Waiting {now.waiting.toFixed(1)} s</span>}
      {now.times > 0 && <span class="badge">Fired {now.times}×</span>}
    </>
  );
}

function Row({ id }: { id: string }): JSX.Element {
  const enabled = valueOf<boolean>(id, "behaviour", "enabled");
  const name = valueOf<string>(id, "behaviour", "label") || id;
  return (
    <div
      class={`item control-row ${enabled ? "" : "off"}`}
      style={{ height: ROW_HEIGHT }}
      role="option"
      aria-label={name}
      aria-selected={chosen.value === id}
      onClick={() => select([id])}
      onContextMenu={(event) => {
        select([id]);
        openMenu(event, [control.enable, control.learn, control.rename, control.duplicate, control.remove]);
      }}
    >
      <Checkbox
        label={`Enable ${name}`}
        hideLabel
        checked={enabled}
        onChange={(on) => setField(id, "behaviour", "enabled", on)}
      />
      <div class="grow">
        <b class="clipped">{name}</b>
        <Words class="clipped" phrase={sentenceOf(id)} />
      </div>
      <Activity id={id} enabled={enabled} />
    </div>
  );
}

export function Behaviours(): JSX.Element {
  if (!idsWith("behaviour").length) {
    return (
      <Empty title="No behaviours yet">
        <p>A behaviour does something when something happens: it goes on by itself, or answers a desk or a sensor.</p>
        <Button kind="primary" label="Add a behaviour" onClick={(event) => openMenu(event, BEHAVIOUR_RECIPES)} />
      </Empty>
    );
  }
  if (!listed.value.length) return <NoMatches />;
  return (
    <LongList
      role="listbox"
      aria-label="Behaviours"
      tabIndex={0}
      items={listed.value}
      rowHeight={ROW_HEIGHT}
      reveal={listed.value.indexOf(chosen.value ?? "")}
    >
      {(id) => <Row key={id} id={id} />}
    </LongList>
  );
}
