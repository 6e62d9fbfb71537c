import type { ComponentChildren, JSX } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { Button } from "./Button";
import { activePanel } from "./commands";

interface PanelProps {
  /** Its label, and what a command's `panel` names. */
  name: string;
  /** In place of the name, such as tabs. */
  heading?: ComponentChildren;
  tools?: ComponentChildren;
  /** Whether its body scrolls. Otherwise that is a column for its children to fill. */
  scrolls?: boolean;
  /** It is the active panel when it appears. */
  main?: boolean;
  class?: string;
  children?: ComponentChildren;
}

export function Panel({ name, heading, tools, scrolls, main, children, ...props }: PanelProps): JSX.Element {
  const activate = (): unknown => (activePanel.value = name);
  useEffect(() => {
    if (main) activePanel.value = name;
    return () => activePanel.peek() === name && (activePanel.value = "");
  }, [main, name]);
  return (
    <section
      class={`panel ${activePanel.value === name ? "active" : ""} ${props.class ?? ""}`}
      aria-label={name}
      onPointerDownCapture={activate}
      onFocusCapture={activate}
    >
      <header>
        {heading ?? <h2>{name}</h2>}
        <div class="tools">{tools}</div>
      </header>
      <div class={`panel-body ${scrolls ? "scrolls" : ""}`}>
        <Guard>{children}</Guard>
      </div>
    </section>
  );
}

/** A fault in drawing its children leaves the rest of the editor working. */
export function Guard({ children }: { children: ComponentChildren }): JSX.Element {
  const [failure, retry] = useErrorBoundary(reportError) as [Error | undefined, () => void];
  if (!failure) return <>{children}</>;
  return (
    <Empty title="This panel has failed">
      <p>{failure.message}. The show is not affected.</p>
      <Button label="Try again" onClick={retry} />
    </Empty>
  );
}

/** What a panel with nothing in it says: what is missing, and what to do. */
export function Empty({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function NoMatches(): JSX.Element {
  return <Empty title="Nothing matches that search" />;
}
