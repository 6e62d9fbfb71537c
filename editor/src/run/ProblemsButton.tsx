import type { JSX } from "preact";

export function ProblemsButton(): JSX.Element {
  return <span />;
}
