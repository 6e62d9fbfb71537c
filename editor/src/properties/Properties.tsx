import "./properties.css";
import { CornerLeftUp, Plus, RotateCcw, Search, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { EffectStack } from "../effects/EffectStack";
import { member, type JsonObject } from "../link/json";
import { merge } from "../show/edits";
import { SHOW, valueOf, type Entity } from "../show/entities";
import { keyedAddresses, layerOf } from "../show/keys";
import { tableOf } from "../show/schema";
import { select } from "../show/selection";
import { helpOf, titleOf } from "../show/titles";
import { Button } from "../ui/Button";
import { NameInput } from "../ui/NameInput";
import { Empty, Panel } from "../ui/Panel";
import { pick } from "../ui/Picker";
import { Tool } from "../ui/Tool";
import { ComponentFields } from "./ComponentFields";
import { explained, FieldRow } from "./FieldRow";
import { finding } from "./finding";
import { addableComponents, sharedComponents } from "./model/components";
import { lanesPatch } from "./model/keying";
import { comesAnyway } from "./model/patches";
import { subjectsOf } from "./model/subjects";
import { Section } from "./Section";

const THE_SHOW = [SHOW];

function Name({ id }: { id: string }): JSX.Element {
  const [refusal, setRefusal] = useState("");
  return (
    <>
      <NameInput
        id={id}
        class="entity-name"
        refused={setRefusal}
        onKeyDown={(event) => event.key === "Escape" && setRefusal("")}
      />
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
    </>
  );
}

function Heading({ subjects }: { subjects: readonly Entity[] }): JSX.Element {
  const [first] = subjects;
  if (first && subjects.length === 1 && first.id !== SHOW) {
    const layer = first.kinds.has("effect") ? layerOf(first.id) : undefined;
    return (
      <>
        <Name key={first.key} id={first.id} />
        {layer !== undefined && (
          <Button icon={CornerLeftUp} showLabel label="Back to its layer" tip={layer} onClick={() => select([layer])} />
        )}
      </>
    );
  }
  const names = subjects.slice(0, 8).map(({ id }) => id);
  return (
    <div class="line">
      <strong>{subjects.length > 1 ? `${subjects.length} selected` : "The show"}</strong>
      <span class="dim clipped grow">
        {subjects.length > 1 ? names.join(", ") : "Select something to see its properties."}
      </span>
    </div>
  );
}

async function addComponent(subjects: readonly Entity[]): Promise<void> {
  const options = addableComponents(subjects)
    .sort((a, b) => Number(b.belongs) - Number(a.belongs) || a.name.localeCompare(b.name))
    .map(({ name }) => ({ value: name, title: titleOf(name), help: helpOf(tableOf(name)) }));
  const name = await pick("Add a component", options);
  const expect = Object.fromEntries(subjects.map(({ id, key }) => [id, key]));
  if (name !== undefined) await merge(Object.fromEntries(subjects.map(({ id }) => [id, { [name]: {} }])), { expect });
}

/** A component that is removed takes its keys along. One that is needed can only be reset. */
function RemoveButton({ subjects, component }: { subjects: readonly Entity[]; component: string }): JSX.Element | null {
  const [first] = subjects;
  if (!first || !subjects.some(({ set }) => member(set, component) !== undefined)) return null;
  const stays = comesAnyway(first, component) || (first.id === SHOW && component === "timeline");

  function patchFor(subject: Entity): [string, JsonObject] {
    const addresses = stays ? [] : keyedAddresses(subject.id).filter((each) => each.startsWith(`${component}/`));
    const lanes = addresses.map((address) => ({ address, keys: [] }));
    return [subject.id, { [component]: null, ...(lanes.length && lanesPatch(subject, lanes)) }];
  }

  return (
    <Tool
      icon={stays ? RotateCcw : Trash2}
      label={`${stays ? "Reset all of" : "Remove"} ${titleOf(component)}`}
      class="on-hover"
      onClick={() => merge(Object.fromEntries(subjects.map(patchFor)))}
    />
  );
}

function Help(): JSX.Element {
  const about = explained.value;
  return (
    <footer class="field-help" role="note" aria-label="Help">
      {about ? (
        <>
          <strong>{about.label}</strong> {about.text}
        </>
      ) : (
        "Point at a field to read about it."
      )}
    </footer>
  );
}

function Components({ ids, subjects }: { ids: readonly string[]; subjects: readonly Entity[] }): JSX.Element {
  const shared = sharedComponents(subjects).filter((name) => name !== "from");
  return (
    <>
      {shared.map((name) =>
        name === "chain" ? (
          <EffectStack key={name} layers={ids} />
        ) : (
          <Section
            key={name}
            name={name}
            title={tableOf(name) ? titleOf(name) : name}
            help={helpOf(tableOf(name))}
            note={tableOf(name) ? undefined : "unknown, and kept"}
            tools={<RemoveButton subjects={subjects} component={name} />}
          >
            <ComponentFields ids={ids} component={name} />
          </Section>
        ),
      )}
      {!shared.length && (
        <Empty title={subjects.length > 1 ? "They have nothing in common" : "It has no components"}>
          <p>{subjects.length > 1 ? "Select things of one kind to edit them together." : "Add one with + above."}</p>
        </Empty>
      )}
    </>
  );
}

/** Everything about some entities; or with none, about the show. */
export function Properties({ ids: chosen }: { ids: readonly string[] }): JSX.Element {
  const ids = subjectsOf(chosen).length ? chosen : THE_SHOW;
  const subjects = subjectsOf(ids);
  const hasTemplates = !!valueOf<string[] | null>(SHOW, "templates", "files")?.length;
  const offersTemplate = subjects.some(({ values }) => values.from) || (hasTemplates && !ids.includes(SHOW));
  return (
    <Panel
      name="Properties"
      class="properties"
      tools={
        <>
          <Button icon={Search} command={finding.find} />
          <Button icon={Plus} label="Add a component" onClick={() => addComponent(subjects)} />
        </>
      }
    >
      <div class="properties-heading">
        <Heading subjects={subjects} />
      </div>
      <div class="properties-list">
        {offersTemplate && <FieldRow ids={ids} component="from" field="template" />}
        <Components ids={ids} subjects={subjects} />
      </div>
      <Help />
    </Panel>
  );
}
