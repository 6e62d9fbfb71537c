import { signal } from "@preact/signals";
import { Ear, Eraser, Pause } from "lucide-preact";
import type { JSX } from "preact";
import { timeOfDay } from "../run/words";
import { titleOf } from "../show/titles";
import { Button } from "../ui/Button";
import { Select } from "../ui/Choices";
import { LongList } from "../ui/LongList";
import { openMenu } from "../ui/Menu";
import { Empty, Panel } from "../ui/Panel";
import { matchesSearch, SearchInput } from "../ui/TextInput";
import { chosenBehaviour, listing } from "./commands";
import { createFrom, listening, messages, missed, teach, type Message } from "./messages";
import { PROTOCOLS } from "./parts";

const ROW_HEIGHT = 24;

const filter = signal("");
const protocol = signal("");
/** What is shown while it is paused. Messages are still gathered meanwhile. */
const frozen = signal<readonly Message[] | undefined>(undefined);

function clear(): void {
  messages.value = [];
  missed.value = 0;
  frozen.value &&= [];
}

function offerLearning(event: Event, message: Message): void {
  const id = chosenBehaviour.value;
  const createNew = (): Promise<void> => {
    listing.value = "Behaviours";
    return createFrom(message);
  };
  openMenu(event, [
    { title: "New behaviour with this trigger", run: createNew },
    ...(id === undefined ? [] : [{ title: `Make it the trigger of ${id}`, run: () => teach(id, message) }]),
  ]);
}

function Row({ message }: { message: Message }): JSX.Element {
  const { atMs, sender, text, outcome, why, trigger } = message;
  return (
    <div class="item message" style={{ height: ROW_HEIGHT }} role="listitem">
      <span class="dim">
        {timeOfDay(atMs)}.{String(Math.floor(atMs % 1000)).padStart(3, "0")}
      </span>
      <span class="clipped" title={sender}>
        {titleOf(message.protocol)} <span class="dim">{sender}</span>
      </span>
      <code class="clipped" title={text}>
        {text}
      </code>
      <span class="clipped dim" title={why}>
        <b class={outcome}>{titleOf(outcome)}</b> {why}
      </span>
      {trigger && <Button icon={Ear} label="Use as a trigger" onClick={(event) => offerLearning(event, message)} />}
    </div>
  );
}

function Messages(): JSX.Element {
  const all = frozen.value ?? messages.value;
  const shown = all.filter(
    (each) =>
      (!protocol.value || each.protocol === protocol.value) &&
      (!filter.value || matchesSearch(filter.value, each.text, each.sender, each.outcome, each.why)),
  );
  if (all.length && !shown.length) return <Empty title="No message matches" />;
  if (!shown.length) {
    return (
      <Empty title={listening.value ? "Listening" : "Not listening yet"}>
        <p>OSC, MIDI, UDP, timecode and changes of DMX are listed here as they arrive, with what came of each.</p>
      </Empty>
    );
  }
  return (
    <LongList role="list" aria-label="Messages" items={shown} rowHeight={ROW_HEIGHT}>
      {(message) => <Row key={message.key} message={message} />}
    </LongList>
  );
}

export function Monitor(): JSX.Element {
  const tools = (
    <>
      {missed.value > 0 && <span class="dim">{missed.value} not listed</span>}
      <SearchInput label="Filter messages" value={filter.value} onInput={(text) => (filter.value = text)} />
      <Select
        label="Protocol"
        value={protocol.value}
        options={[["", "All"], ...PROTOCOLS.map((each) => [each, titleOf(each)] as const)]}
        onChange={(chosen) => (protocol.value = chosen)}
      />
      <Button
        icon={Pause}
        label="Pause the monitor"
        pressed={frozen.value !== undefined}
        onClick={() => (frozen.value = frozen.value ? undefined : messages.value)}
      />
      <Button icon={Eraser} label="Clear the monitor" onClick={clear} />
    </>
  );
  return (
    <Panel name="Monitor" tools={tools}>
      <Messages />
    </Panel>
  );
}
