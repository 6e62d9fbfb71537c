import type { JSX } from "preact";

export function EffectGraph(): JSX.Element {
  return <span />;
}
