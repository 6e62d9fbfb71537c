import { CircleCheck, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useOutsidePress } from "../ui/outside";
import { ProblemList } from "./ProblemList";
import { followProblems, problemCount, problems, warnings } from "./problems";

/** The count of problems and warnings. Their list is no dialog, so that GO still works while it is open. */
export function ProblemsButton(): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  useEffect(followProblems, []);
  useOutsidePress(box, open, close);
  const count = problemCount.value + warnings.value.length;
  const level = problems.value[0]?.level === "error" ? "error" : count ? "warning" : "";
  const Icon = count ? TriangleAlert : CircleCheck;
  return (
    <div
      class="problems"
      ref={box}
      onKeyDown={(event) => {
        if (!open || event.key !== "Escape" || event.shiftKey) return;
        event.preventDefault();
        close();
      }}
    >
      <button
        type="button"
        class={`button ${level}`}
        aria-label="Problems"
        aria-expanded={open}
        title="Problems and warnings"
        onClick={({ currentTarget }) => {
          currentTarget.focus();
          setOpen(!open);
        }}
      >
        <Icon aria-hidden />
        <span>{count}</span>
      </button>
      {open && (
        <section class="problems-sheet" aria-label="Problems" tabIndex={-1}>
          <ProblemList onReveal={close} />
        </section>
      )}
    </div>
  );
}
