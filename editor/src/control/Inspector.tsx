// The selected behaviour or device, part by part.
import { Copy, Ear, Plus, Trash2, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { member } from "../link/json";
import { ComponentFields } from "../properties/ComponentFields";
import { entityNamedBy, problems } from "../run/problems";
import { fieldPatch, merge } from "../show/edits";
import { entity, idsWith, valueOf } from "../show/entities";
import { schema, tableOf } from "../show/schema";
import { helpOf } from "../show/titles";
import { Button } from "../ui/Button";
import { openMenu } from "../ui/Menu";
import { NameInput } from "../ui/NameInput";
import { Empty, Panel } from "../ui/Panel";
import { chosen, control, devicePartsOf, listing } from "./commands";
import { learning } from "./messages";
import { partsOf, partTitle, roleOf, type Role } from "./parts";
import { inOrder, sentenceOf } from "./sentence";
import { Words } from "./Words";

/** Opening and closing are two behaviours, and one of them is easily left with the old hours. */
function ShareHours({ id }: { id: string }): JSX.Element | null {
  const hoursOf = (each: string): string => valueOf<string | null>(each, "when.hours", "open") ?? "";
  const others = idsWith("when.hours").filter((each) => hoursOf(each) !== hoursOf(id));
  if (!hoursOf(id) || !others.length) return null;
  return (
    <p>
      <Button
        label={`Give these hours to ${others.length > 2 ? `the other ${others.length}` : others.join(" and ")} too`}
        onClick={() => merge(fieldPatch(others, "when.hours", "open", hoursOf(id)))}
      />
    </p>
  );
}

function Part({ id, kind, removable }: { id: string; kind: string; removable?: boolean }): JSX.Element {
  const title = partTitle(kind);
  const inherited = !member(entity(id)?.set, kind);
  // An entity with no components left would drop out of the list, and be lost from sight.
  const remove = (): Promise<boolean> => merge({ [id]: { behaviour: {}, [kind]: null } });
  return (
    <section class="part" aria-label={kind}>
      <header class="line">
        <h3>{title}</h3>
        <span class="dim clipped grow" title={helpOf(tableOf(kind))}>
          {helpOf(tableOf(kind))}
        </span>
        {removable && (
          <Button
            icon={X}
            label={`Remove ${title}`}
            tip={inherited ? "It comes from a template" : undefined}
            disabled={inherited}
            onClick={remove}
          />
        )}
      </header>
      <ComponentFields ids={[id]} component={kind} />
      {kind === "when.hours" && <ShareHours id={id} />}
    </section>
  );
}

interface StageProps {
  id: string;
  role: Role;
  title: string;
  adding: string;
  children?: ComponentChildren;
}

function Stage({ id, role, title, adding, children }: StageProps): JSX.Element {
  const own = partsOf(id);
  const kinds = inOrder(Object.keys(schema.value.components).filter((kind) => roleOf(kind) === role));
  const offered = kinds
    .filter((kind) => !own.includes(kind))
    .map((kind) => ({ title: partTitle(kind), run: () => merge({ [id]: { [kind]: {} } }, { quiet: true }) }));
  return (
    <div class="stage-of-behaviour">
      <header class="line">
        <h3 class="grow">{title}</h3>
        {children}
        <Button icon={Plus} showLabel label={adding} disabled={!offered.length} onClick={(e) => openMenu(e, offered)} />
      </header>
      {kinds.map((kind) => own.includes(kind) && <Part key={kind} id={id} kind={kind} removable />)}
    </div>
  );
}

function OwnProblems({ id }: { id: string }): JSX.Element {
  const own = problems.value.filter(({ text }) => entityNamedBy(text) === id);
  return (
    <>
      {own.map(({ text }) => (
        <p key={text} class="own-problem">
          {text.slice(id.length).replace(/^(\/|: )/, "")}
        </p>
      ))}
    </>
  );
}

function Behaviour({ id }: { id: string }): JSX.Element {
  const isLearning = learning.value?.id === id;
  return (
    <>
      <Words class="whole-sentence" phrase={sentenceOf(id)} />
      <Stage id={id} role="trigger" title="When" adding="Trigger">
        <Button icon={Ear} showLabel label="Learn" command={control.learn} pressed={isLearning} />
      </Stage>
      {isLearning && (
        <p class="learning" role="status">
          Listening. Send the OSC, MIDI or UDP message, or move the DMX channel. Esc stops.
        </p>
      )}
      <Stage id={id} role="gate" title="Conditions and waits" adding="Condition or wait" />
      <Stage id={id} role="action" title="Do" adding="Action" />
      <div class="stage-of-behaviour">
        <header class="line">
          <h3>Settings</h3>
        </header>
        <div class="part">
          <ComponentFields ids={[id]} component="behaviour" />
        </div>
      </div>
    </>
  );
}

export function Inspector(): JSX.Element {
  const id = chosen.value;
  const isDevice = listing.value === "Devices";
  const name = isDevice ? "Device" : "Behaviour";
  if (id === undefined) {
    return (
      <Panel name={name}>
        <Empty title="Nothing is selected">
          <p>Select a {name.toLowerCase()} to change it, or add one.</p>
        </Empty>
      </Panel>
    );
  }
  const tools = (
    <>
      {!isDevice && <Button icon={Copy} command={control.duplicate} />}
      <Button icon={Trash2} command={control.remove} />
    </>
  );
  return (
    <Panel key={entity(id)?.key} name={name} heading={<NameInput id={id} />} tools={tools} class="inspector" scrolls>
      {isDevice ? devicePartsOf(id).map((kind) => <Part key={kind} id={id} kind={kind} />) : <Behaviour id={id} />}
      <OwnProblems id={id} />
    </Panel>
  );
}
