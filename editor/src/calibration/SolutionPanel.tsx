// What the points say of the projector, and which of its values they may change.
import type { JSX } from "preact";
import { valueOf } from "../show/entities";
import { fieldOf } from "../show/schema";
import { capitalised, helpOf, titleOf } from "../show/titles";
import { Button } from "../ui/Button";
import { Checkbox } from "../ui/Choices";
import { Panel } from "../ui/Panel";
import { counted } from "../ui/words";
import { calibration } from "./commands";
import { setSolved } from "./points";
import { applied, LEAST_POINTS, outcome, PARTS, points, projector } from "./session";

function sentence(text: string): string {
  return `${capitalised(text)}.`;
}

function Part({ component, field }: { component: string; field: string }): JSX.Element {
  const id = projector.value;
  const locks = valueOf<string[]>(id, "calibration", "lock");
  const solved = outcome.value.solution?.solved.some((part) => part.startsWith(field));
  const numbers = [valueOf<number | number[]>(id, component, field)].flat();
  return (
    <div class="solution-part" title={helpOf(fieldOf(component, field))}>
      <Checkbox label={titleOf(field)} checked={!locks.includes(field)} onChange={(on) => setSolved(field, on)} />
      <span class={`clipped ${solved ? "" : "dim"}`}>{numbers.map((each) => Number(each.toFixed(3))).join(", ")}</span>
    </div>
  );
}

function Verdict(): JSX.Element {
  const { solution, failure } = outcome.value;
  const missing = LEAST_POINTS - points.value.length;
  if (missing > 0) return <p class="dim">Add {counted(missing, "more point")}; 8 to 12 is best.</p>;
  if (failure !== undefined) return <p class="failure">Cannot be solved. {sentence(failure)}</p>;
  if (!solution) return <p class="dim">Solving…</p>;
  return (
    <p>
      <strong>{solution.rms.toFixed(2)} px</strong> RMS error,{" "}
      {applied.value ? <span class="applied">applied</span> : <span class="unapplied">not applied yet</span>}
    </p>
  );
}

export function SolutionPanel(): JSX.Element {
  return (
    <Panel name="Solution" tools={<Button label="Apply" kind="primary" command={calibration.apply} />} scrolls>
      <div class="solution">
        <div role="status">
          <Verdict />
        </div>
        <div role="group" aria-label="What to solve">
          <h3 class="dim">What to solve</h3>
          {PARTS.map(([component, field]) => (
            <Part key={field} component={component} field={field} />
          ))}
        </div>
        {outcome.value.solution?.notes.map((note) => (
          <p key={note} class="dim">
            {sentence(note)}
          </p>
        ))}
      </div>
    </Panel>
  );
}
