import type { JSX } from "preact";
import { isObject, member } from "../link/json";
import { NameRow, Problem, Row, Section, Warnings } from "../mapping/parts";
import { ComponentFields } from "../properties/ComponentFields";
import { FieldRow } from "../properties/FieldRow";
import { merge } from "../show/edits";
import { entity, has, idsWith, valueOf } from "../show/entities";
import { fieldOf } from "../show/schema";
import { choicesOf, titleOf } from "../show/titles";
import { status } from "../show/transport";
import { Select } from "../ui/Choices";
import { Empty, Panel } from "../ui/Panel";
import { DisplayPicker } from "./DisplayPicker";
import { chosenOutput, chosenSurface, sourceFields, sourceOf } from "./outputs";

type StreamReport = { state: string; error: string | null; frames: number; skipped: number };

function StreamState({ id }: { id: string }): JSX.Element {
  const found = member(status.value?.streams, id);
  if (!isObject(found)) return <p class="dim">Give it an address, such as srt://HOST:PORT.</p>;
  const { state, error, frames, skipped } = found as StreamReport;
  return (
    <>
      <Row label="State">
        <span class={`stream-state ${state}`} role="status" aria-label="State of the stream">
          {titleOf(state)}
        </span>
        <span class="dim clipped">
          {frames} frames, {skipped} left out
        </span>
      </Row>
      {error !== null && <Problem>{error}</Problem>}
    </>
  );
}

function setKind(id: string, kind: string): Promise<boolean> {
  // A display's name on another kind would be warned of at every start. A stream's address is kept for its return.
  const display = kind === "display" || entity(id)?.set?.output?.display === undefined ? undefined : null;
  return merge({ [id]: { output: { kind, display }, stream: kind === "stream" ? {} : undefined } });
}

function Destination({ id }: { id: string }): JSX.Element {
  const kind = valueOf<string>(id, "output", "kind");
  const kinds = choicesOf(fieldOf("output", "kind"));
  return (
    <Section title="Where it goes">
      <Row label="Kind">
        <Select label="Kind" value={kind} options={kinds} onChange={(to) => setKind(id, to)} />
      </Row>
      {kind === "display" && <ComponentFields ids={[id]} component="output" only={["display"]} />}
      {(kind === "display" || kind === "window") && <DisplayPicker output={id} />}
      {kind === "stream" && <StreamState id={id} />}
      {kind === "stream" && <ComponentFields ids={[id]} component="stream" />}
      {kind === "virtual" && <p class="dim">It is drawn, and seen only here and through the API.</p>}
    </Section>
  );
}

function Output({ id }: { id: string }): JSX.Element {
  const source = sourceOf(id);
  const sources = [
    ["", "None"] as const,
    ...idsWith("screen"),
    ...idsWith("projector").map((each) => [each, `${each} (projector)`] as const),
  ];
  return (
    <Section title="Output">
      <NameRow id={id} />
      <Row label="Source">
        <Select
          label="Source"
          value={source ?? ""}
          options={sources}
          onChange={(to) => merge({ [id]: { output: sourceFields(to) } })}
        />
      </Row>
      <ComponentFields ids={[id]} component="output" only={["resolution"]} />
      {source !== null && has(source, "projector") && (
        <ComponentFields ids={[source]} component="projector" only={["pin"]} />
      )}
      <Warnings id={id} />
    </Section>
  );
}

function SurfaceSettings({ id }: { id: string | undefined }): JSX.Element {
  return (
    <Section title="Surface">
      {id === undefined ? (
        <p class="dim">The source fills this output. Moving any handle makes a surface.</p>
      ) : (
        <>
          <NameRow id={id} />
          <ComponentFields ids={[id]} component="surface" only={["screen"]} />
          <FieldRow ids={[id]} component="surface" field="gamma" label="Blend gamma" />
          <FieldRow ids={[id]} component="surface" field="lift" label="Black lift" />
          <Warnings id={id} />
        </>
      )}
    </Section>
  );
}

export function OutputSettings(): JSX.Element {
  const id = chosenOutput();
  return (
    <Panel name="Settings" scrolls>
      {id === undefined ? (
        <Empty title="No output is chosen" />
      ) : (
        <div key={entity(id)?.key}>
          <Output id={id} />
          <Destination id={id} />
          <SurfaceSettings id={chosenSurface()} />
          <Section title="Picture">
            <ComponentFields ids={[id]} component="output" only={["brightness", "gamma", "blackout", "freeze"]} />
          </Section>
        </div>
      )}
    </Panel>
  );
}
