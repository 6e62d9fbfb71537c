import type { JSX } from "preact";
import { sizeLabel } from "../mapping/geometry";
import { pick } from "../mapping/handles";
import { NameRow, Row, Section, Warnings } from "../mapping/parts";
import { addOutput, choose, sourceOf } from "../outputs/outputs";
import { ComponentFields } from "../properties/ComponentFields";
import { entity, idsWith } from "../show/entities";
import { fieldOf } from "../show/schema";
import { select } from "../show/selection";
import { choicesOf } from "../show/titles";
import { viewSize } from "../show/views";
import { Button } from "../ui/Button";
import { Select } from "../ui/Choices";
import { Empty, Panel } from "../ui/Panel";
import { TextInput } from "../ui/TextInput";
import { counted } from "../ui/words";
import { workspace } from "../ui/workspace";
import { changeRegions, giveNewScreen, pickedRegions, regionName, regionsOf, type Region } from "./feed";
import { changeKind, chosenCanvas, kindOf, layersOn, selectedLayers, sendSelected } from "./canvases";

const THROWN_FIELDS = ["camera", "resolution", "screens"];
const FIELDS: Record<string, string[]> = {
  direct: ["screens"],
  tiled: ["axis", "screens"],
  feed: ["resolution"],
  perspective: THROWN_FIELDS,
  parallel: THROWN_FIELDS,
};
/** Each row lists every screen, so many rows would slow a drag. */
const MOST_ROWS = 32;
/** No id has a slash. */
const NEW_SCREEN = "/new";

interface RegionRowProps {
  feed: string;
  index: number;
  region: Region;
  picked: boolean;
}

function RegionRow({ feed, index, region, picked }: RegionRowProps): JSX.Element {
  const title = regionName(index);
  const change = (fields: Partial<Region>): Promise<boolean> =>
    changeRegions(feed, [index], (now) => ({ ...now, ...fields }));
  const [x, y, ...size] = region.rect;
  const own = region.screen ? viewSize(region.screen) : undefined;
  return (
    <div class={`region-row ${picked ? "picked" : ""}`} onFocusIn={() => picked || pick([title])}>
      <TextInput
        label={`Name of ${title.toLowerCase()}`}
        placeholder={title}
        value={region.name ?? ""}
        onCommit={(name) => change({ name: name || undefined })}
      />
      <Select
        label={`Screen of ${title.toLowerCase()}`}
        value={region.screen ?? ""}
        options={[["", "No screen"], ...idsWith("screen"), [NEW_SCREEN, "A new screen of this size"]]}
        onChange={(screen) =>
          screen === NEW_SCREEN ? giveNewScreen(feed, index) : change({ screen: screen || undefined })
        }
      />
      <Button
        label="1:1"
        tip="Give the region its screen's resolution"
        disabled={!own || sizeLabel(own) === sizeLabel(size)}
        onClick={() => own && change({ rect: [x, y, ...own] })}
      />
    </div>
  );
}

function Regions({ feed }: { feed: string }): JSX.Element {
  const regions = regionsOf(feed);
  const picked = pickedRegions(feed);
  const listed = regions.length > MOST_ROWS ? picked.slice(0, MOST_ROWS) : regions.map((_, index) => index);
  return (
    <Section title="Regions">
      {!regions.length && <p class="dim">Drag on the canvas to draw the first.</p>}
      {regions.length > MOST_ROWS && <p class="dim">There are {regions.length}. Those that you select are listed.</p>}
      {regions.map(
        (region, index) =>
          listed.includes(index) && (
            <RegionRow key={index} feed={feed} index={index} region={region} picked={picked.includes(index)} />
          ),
      )}
    </Section>
  );
}

function Routing({ id }: { id: string }): JSX.Element {
  const kind = kindOf(id);
  const kinds = choicesOf(fieldOf("routing", "kind"));
  return (
    <>
      <Section title="Routing">
        <NameRow id={id} />
        <Row label="Kind">
          <Select label="Kind" value={kind} options={kinds} onChange={(to) => changeKind(id, to)} />
        </Row>
        <ComponentFields ids={[id]} component="routing" only={FIELDS[kind]} />
      </Section>
      {kind === "feed" && <Regions feed={id} />}
    </>
  );
}

function Screen({ id }: { id: string }): JSX.Element {
  const output = idsWith("output").find((each) => sourceOf(each) === id);
  async function send(): Promise<void> {
    if (output === undefined) await addOutput(id);
    else choose(output);
    workspace.value = "outputs";
  }
  return (
    <Section title="Screen">
      <NameRow id={id} />
      <ComponentFields ids={[id]} component="screen" />
      <p>
        <Button label={output === undefined ? "Add an output for it" : "Go to its output"} onClick={send} />
      </p>
    </Section>
  );
}

function Layers({ id }: { id: string }): JSX.Element {
  const [here, unrouted, selected] = [layersOn(id), layersOn(null), selectedLayers().length];
  return (
    <Section title="Layers">
      <p class="line">
        <span class="grow">{counted(here.length, "layer")} sent here</span>
        <Button label="Select them" disabled={!here.length} onClick={() => select(here)} />
      </p>
      <p class="line">
        <span class="dim grow">{counted(unrouted.length, "layer")} sent to every screen</span>
        <Button label="Select those" disabled={!unrouted.length} onClick={() => select(unrouted)} />
      </p>
      {selected ? (
        <p class="line">
          <Button label={`Send ${counted(selected, "layer")} here`} kind="primary" onClick={() => sendSelected(id)} />
          <Button label="To every screen" onClick={() => sendSelected(null)} />
        </p>
      ) : (
        <p class="dim">To send layers here, first select them in the timeline.</p>
      )}
    </Section>
  );
}

export function RoutingSettings(): JSX.Element {
  const id = chosenCanvas();
  return (
    <Panel name="Settings" scrolls>
      {id === undefined ? (
        <Empty title="No screen or routing is chosen" />
      ) : (
        <div key={entity(id)?.key}>
          {kindOf(id) === "screen" ? <Screen id={id} /> : <Routing id={id} />}
          <Warnings id={id} />
          <Layers id={id} />
        </div>
      )}
    </Panel>
  );
}
