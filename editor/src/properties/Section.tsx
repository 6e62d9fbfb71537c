import { ChevronDown, ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { Guard } from "../ui/Panel";
import { preference } from "../ui/preferences";

interface SectionProps {
  title: string;
  /** Sections of the same name are folded together, and the browser remembers it. */
  name: string;
  help?: string;
  note?: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, name, help, note, tools, children }: SectionProps): JSX.Element {
  const folded = preference(`folded.${name}`, name === "declared");
  return (
    <section class="component" role="group" aria-label={title}>
      <header>
        <button
          type="button"
          class="section-title"
          aria-expanded={!folded.value}
          title={help}
          onClick={() => (folded.value = !folded.value)}
        >
          {folded.value ? <ChevronRight aria-hidden /> : <ChevronDown aria-hidden />}
          <span class="clipped">{title}</span>
          {note && <em class="clipped">{note}</em>}
        </button>
        {tools}
      </header>
      {!folded.value && <Guard>{children}</Guard>}
    </section>
  );
}
