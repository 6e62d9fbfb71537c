import { RefreshCw } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { apiGet } from "../link/http";
import { link } from "../link/links";
import { select } from "../show/selection";
import { titleOf } from "../show/titles";
import { status } from "../show/transport";
import { Button } from "../ui/Button";
import { LongList } from "../ui/LongList";
import { openMenu } from "../ui/Menu";
import { notifyOfFailure } from "../ui/notices";
import { Empty } from "../ui/Panel";
import { chosen, control, devicePartsOf, listed } from "./commands";
import { PROTOCOLS } from "./parts";
import { DEVICE_RECIPES } from "./recipes";
import { phraseOf } from "./sentence";
import { Words } from "./Words";

const ROW_HEIGHT = 44;

interface Ports {
  address: string;
  osc_port: number;
  midi_inputs: string[];
  midi_outputs: string[];
}

function Counts(): JSX.Element {
  const all = (status.value?.control ?? {}) as Record<string, Record<string, number>>;
  const heard = PROTOCOLS.flatMap((protocol) => {
    const title = titleOf(protocol);
    const { received, malformed, dropped } = all[protocol] ?? {};
    const lost = [malformed && `${malformed} malformed`, dropped && `${dropped} dropped`].filter(Boolean).join(", ");
    return received ? `${title} ${received}${lost && ` (${lost})`}` : [];
  });
  return <dd>{heard.join(" · ") || "Nothing yet"}</dd>;
}

function Machine(): JSX.Element | null {
  const [ports, setPorts] = useState<Ports>();
  const look = (): void => void apiGet<Ports>("editor/ports").then(setPorts, notifyOfFailure);
  useEffect(look, [link.joins.value]);
  if (!ports) return null;
  const onlyHere = /^(127\.|::1$)/.test(ports.address);
  return (
    <div class="machine">
      <dl class="grow" aria-label="Ports">
        <dt>Address</dt>
        <dd>
          {ports.address}
          {onlyHere && <span class="dim"> Only this machine. For a desk, start Scrim with --listen 0.0.0.0</span>}
        </dd>
        <dt>OSC</dt>
        <dd>
          {ports.osc_port ? `UDP port ${ports.osc_port}` : "Off"} <span class="dim">Set by --osc-port</span>
        </dd>
        <dt>MIDI in</dt>
        <dd>{ports.midi_inputs.join(" · ") || "None found"}</dd>
        <dt>MIDI out</dt>
        <dd>{ports.midi_outputs.join(" · ") || "None found"}</dd>
        <dt>Heard</dt>
        <Counts />
      </dl>
      <Button icon={RefreshCw} label="Look for MIDI ports again" onClick={look} />
    </div>
  );
}

function Row({ id }: { id: string }): JSX.Element {
  const phrase = devicePartsOf(id).flatMap((kind) => [...phraseOf(id, kind), ". "]);
  return (
    <div
      class="item control-row"
      style={{ height: ROW_HEIGHT }}
      role="option"
      aria-label={id}
      aria-selected={chosen.value === id}
      onClick={() => select([id])}
      onContextMenu={(event) => {
        select([id]);
        openMenu(event, [control.remove]);
      }}
    >
      <div class="grow">
        <b class="clipped">{id}</b>
        <Words class="clipped" phrase={phrase} />
      </div>
    </div>
  );
}

export function Devices(): JSX.Element {
  const ids = listed.value;
  return (
    <>
      <Machine />
      {ids.length ? (
        <LongList
          role="listbox"
          aria-label="Devices"
          tabIndex={0}
          items={ids}
          rowHeight={ROW_HEIGHT}
          reveal={ids.indexOf(chosen.value ?? "")}
        >
          {(id) => <Row key={id} id={id} />}
        </LongList>
      ) : (
        <Empty title="No devices yet">
          <p>OSC needs none. Add one for MIDI Show Control, DMX or timecode.</p>
          <Button kind="primary" label="Add a device" onClick={(event) => openMenu(event, DEVICE_RECIPES)} />
        </Empty>
      )}
    </>
  );
}
