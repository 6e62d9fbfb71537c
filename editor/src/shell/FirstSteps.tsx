// What an empty show says.
import type { JSX } from "preact";
import { merge } from "../show/edits";
import { freeId } from "../show/entities";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Panel";

export function FirstSteps(): JSX.Element {
  return (
    <Empty title="This show is empty">
      <ol class="first-steps">
        <li>
          Drop videos, pictures or sounds from your desktop onto the timeline. For a title, drag <b>Text</b> from{" "}
          <b>Layers</b>.
        </li>
        <li>
          Press <kbd>Space</kbd> to play, and <kbd>B</kbd> to add a break where the show should wait for GO.
        </li>
        <li>
          Send the picture to a display in <b>Outputs</b>, and run the night in <b>Show</b>.
        </li>
      </ol>
      <p>
        <kbd>?</kbd> lists the shortcuts.
      </p>
    </Empty>
  );
}

export function NoScreen(): JSX.Element {
  function add(): Promise<boolean> {
    const screen = freeId("wall");
    return merge({ [screen]: { screen: {} }, [freeId("main")]: { output: { screen } } });
  }
  return (
    <Empty title="This show has no screen">
      <p>Layers are drawn on screens, and an output sends a screen to a display.</p>
      <Button kind="primary" label="Add a screen and an output" onClick={add} />
    </Empty>
  );
}
