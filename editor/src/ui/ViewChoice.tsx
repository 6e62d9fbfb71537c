import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { idsWith, onRenames, valueOf } from "../show/entities";
import { viewSize } from "../show/views";
import { Select } from "./Choices";
import { preference } from "./preferences";

function largestScreen(): string | undefined {
  const pixels = (id: string): number => viewSize(id)?.reduce((width, height) => width * height) ?? 0;
  return [...idsWith("screen")].sort((a, b) => pixels(b) - pixels(a))[0];
}

/** A screen that is thrown on may have no UVs, and then its own picture is black. */
function likelyProjector(): string | undefined {
  return idsWith("routing").some((id) => valueOf(id, "routing", "camera")) ? idsWith("projector")[0] : undefined;
}

/** The view that a preview shows, which is remembered under `name`, and the control that chooses it. */
export function useView(name: string): [view: string | undefined, chooser: JSX.Element | false] {
  const chosenView = preference(name, "");
  useEffect(
    () => onRenames((became) => (chosenView.value = became.get(chosenView.peek()) ?? chosenView.peek())),
    [chosenView],
  );
  const options = ["screen", "output", "projector", "camera"].flatMap((kind) =>
    idsWith(kind).map((id) => [id, `${id} (${kind})`] as const),
  );
  const view =
    options.find(([id]) => id === chosenView.value)?.[0] ?? likelyProjector() ?? largestScreen() ?? options[0]?.[0];
  return [
    view,
    view !== undefined && (
      <Select label="View" value={view} options={options} onChange={(id) => (chosenView.value = id)} />
    ),
  ];
}
