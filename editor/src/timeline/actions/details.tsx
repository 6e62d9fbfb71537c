// Small dialogs that ask for names and times.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { JsonObject } from "../../link/json";
import { merge } from "../../show/edits";
import { peekEntity, valueOf } from "../../show/entities";
import { parseTime, timecode } from "../../show/time";
import { titleOf } from "../../show/titles";
import { Button } from "../../ui/Button";
import { openDialog } from "../../ui/Dialog";

interface Question {
  label: string;
  text: string;
  isTime?: boolean;
}

/** Takes the answers, with times as frames and an empty one as null. It says whether it is done, or gives a reason. */
type Taker = (answers: (string | number | null)[], refused: (reason: string) => void) => Promise<unknown>;

function Form(props: { questions: readonly Question[]; action: string; take: Taker; close: () => void }): JSX.Element {
  const [problem, setProblem] = useState("");
  async function submit(form: HTMLFormElement): Promise<void> {
    const typed = [...form.querySelectorAll("input")].map(({ value }) => value);
    const answers = typed.map((text, at) => (!text ? null : props.questions[at]?.isTime ? parseTime(text) : text));
    const wrong = answers.indexOf(undefined);
    if (wrong >= 0) setProblem(`"${typed[wrong]}" is not a time. Type frames (90), seconds (3s) or timecode (3:00).`);
    else if (await props.take(answers as (string | number | null)[], setProblem)) props.close();
  }
  return (
    <form
      class="timeline-form"
      onSubmit={(event) => {
        event.preventDefault();
        void submit(event.currentTarget);
      }}
    >
      {props.questions.map(({ label, text }) => (
        <label key={label}>
          {label}
          <input
            class="input"
            defaultValue={text}
            autocomplete="off"
            onFocus={(event) => event.currentTarget.select()}
          />
        </label>
      ))}
      {problem && <p role="alert">{problem}</p>}
      <footer>
        <Button label="Cancel" onClick={() => props.close()} />
        <button class="button primary">{props.action}</button>
      </footer>
    </form>
  );
}

export function ask(title: string, action: string, questions: readonly Question[], take: Taker): void {
  void openDialog(title, ({ close }) => <Form questions={questions} action={action} take={take} close={close} />);
}

const TIMES = new Set(["start", "duration", "frame", "fade"]);
const DETAILS = {
  layer: ["label", "start", "duration"],
  break: ["label", "frame", "fade"],
  cue: ["number", "label", "frame", "fade"],
};

/** Of a layer, a break or a cue. Only what is changed is written. */
export function showDetails(id: string): void {
  const entity = peekEntity(id);
  const parts = Object.entries(DETAILS).filter(([component]) => entity?.kinds.has(component));
  const fields = parts.flatMap(([component, names]) =>
    names.map((name) => {
      const value = valueOf<string | number | null>(entity, component, name);
      const text = typeof value === "number" ? timecode(value) : (value ?? "");
      const label = titleOf(parts.length > 1 ? `${component} ${name}` : name);
      return { component, name, value: value === "" ? null : value, label, text, isTime: TIMES.has(name) };
    }),
  );
  ask(`${titleOf(parts.map(([component]) => component).join(" and "))} ${id}`, "OK", fields, (answers, refused) => {
    const changes: Record<string, JsonObject> = {};
    fields.forEach(({ component, name, value }, at) => {
      if (answers[at] !== value) changes[component] = { ...changes[component], [name]: answers[at] };
    });
    return merge({ [id]: changes }, { refused, expect: { [id]: entity?.key ?? 0 } });
  });
}
