// Which workspace is showing. It is the fragment of the page's address, so a bookmark can open Show mode.
import { effect, signal } from "@preact/signals";
import { locked } from "../show/edits";

export const WORKSPACES = ["edit", "stage", "routing", "outputs", "calibration", "control", "show"] as const;
export type WorkspaceName = (typeof WORKSPACES)[number];

function named(): WorkspaceName {
  return WORKSPACES.find((name) => `#${name}` === location.hash) ?? "edit";
}

export const workspace = signal(named());

addEventListener("hashchange", () => (workspace.value = named()));
effect(() => {
  history.replaceState(null, "", `#${workspace.value}`);
  locked.value = workspace.value === "show";
});
