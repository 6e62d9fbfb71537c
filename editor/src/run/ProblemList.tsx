import "./problems.css";
import { CircleX, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { locked } from "../show/edits";
import { has, SHOW, valueOf } from "../show/entities";
import { select } from "../show/selection";
import { timeline } from "../show/transport";
import { Button } from "../ui/Button";
import { workspace, type WorkspaceName } from "../ui/workspace";
import { DEVICE_KINDS } from "../control/parts";
import { clearWarnings, entityNamedBy, problemCount, problems, warnings, type Problem } from "./problems";
import { timeOfDay } from "./words";

const HOMES: [WorkspaceName, readonly string[]][] = [
  ["control", ["behaviour", ...DEVICE_KINDS]],
  ["routing", ["routing"]],
  ["outputs", ["output", "surface"]],
  ["stage", ["screen", "projector", "prop", "curve", "camera", "light"]],
];

function reveal(id: string): void {
  const onTimeline = ["layer", "cue", "break"].find((kind) => has(id, kind));
  if (onTimeline) {
    const line = valueOf<string | null>(id, onTimeline, "timeline") ?? SHOW;
    if (has(line, "timeline")) timeline.value = line;
  }
  const home = onTimeline || id === SHOW ? undefined : HOMES.find(([, kinds]) => kinds.some((kind) => has(id, kind)));
  workspace.value = home?.[0] ?? "edit";
  select([id]);
}

interface RowProps {
  problem: Problem;
  note?: string;
  onReveal?: () => void;
}

function Row({ problem: { level, text }, note, onReveal }: RowProps): JSX.Element {
  const id = locked.value ? undefined : entityNamedBy(text);
  const Icon = level === "error" ? CircleX : TriangleAlert;
  const content = (
    <>
      <Icon aria-hidden />
      <span class="grow">{text}</span>
      {note && <span class="dim">{note}</span>}
    </>
  );
  return (
    <li class={level}>
      {id === undefined ? (
        <div>{content}</div>
      ) : (
        <button
          type="button"
          title={`Select ${id}`}
          onClick={() => {
            reveal(id);
            onReveal?.();
          }}
        >
          {content}
        </button>
      )}
    </li>
  );
}

/** The server's warnings, and then the show's standing problems. */
export function ProblemList({ onReveal }: { onReveal?: () => void }): JSX.Element {
  const unlisted = problemCount.value - problems.value.length;
  return (
    <div class="problem-list">
      {problems.value.length + warnings.value.length === 0 && <p class="dim">No problems, and no warnings.</p>}
      {warnings.value.length > 0 && (
        <>
          <h3>
            <span class="grow">Recent warnings</span>
            <Button label="Clear" tip="Clear the warnings" onClick={clearWarnings} />
          </h3>
          <ul aria-label="Recent warnings">
            {warnings.value.map((each) => (
              <Row
                key={each.text}
                problem={each}
                note={(each.times > 1 ? `${each.times}× ` : "") + timeOfDay(each.atMs)}
                onReveal={onReveal}
              />
            ))}
          </ul>
        </>
      )}
      {problems.value.length > 0 && (
        <>
          <h3>Problems in the show</h3>
          <ul aria-label="Problems in the show">
            {problems.value.map((each) => (
              <Row key={each.text} problem={each} onReveal={onReveal} />
            ))}
          </ul>
          {unlisted > 0 && <p class="dim">And {unlisted} more.</p>}
        </>
      )}
    </div>
  );
}
