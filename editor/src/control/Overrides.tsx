import { X } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../ui/Button";
import { LongList } from "../ui/LongList";
import { Empty, Panel } from "../ui/Panel";
import { addressOf, overrides, release, type Override } from "./activity";
import { valueInWords } from "./sentence";

const ROW_HEIGHT = 24;

function Row({ held }: { held: Override }): JSX.Element {
  const address = addressOf(held);
  const value = valueInWords(held.value);
  return (
    <div class="item override" style={{ height: ROW_HEIGHT }} role="listitem">
      <span class="clipped grow" title={address}>
        {address}
      </span>
      {held.fading && <span class="badge waiting">Fading</span>}
      <b class="clipped" title={value}>
        {value}
      </b>
      <Button icon={X} label={`Release ${address}`} onClick={() => release(address)} />
    </div>
  );
}

export function Overrides(): JSX.Element {
  const all = overrides.value;
  return (
    <Panel name="Overrides" tools={<Button label="Release all" disabled={!all.length} onClick={() => release()} />}>
      {all.length ? (
        <LongList role="list" items={all} rowHeight={ROW_HEIGHT}>
          {(held) => <Row key={addressOf(held)} held={held} />}
        </LongList>
      ) : (
        <Empty title="No live overrides">
          <p>A field that OSC, DMX or a behaviour has taken over is listed here until it is released.</p>
        </Empty>
      )}
    </Panel>
  );
}
