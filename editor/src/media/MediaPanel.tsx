import "./media.css";
import { Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../ui/Button";
import { Tabs } from "../ui/Choices";
import { Panel } from "../ui/Panel";
import { counted } from "../ui/words";
import { Bin } from "./Bin";
import { mediaCommands } from "./commands";
import { missingFiles, watchNamed } from "./files";
import { mediaTab } from "./importing";
import { Palette } from "./Palette";
import { Transfers } from "./Progress";

function MissingNote(): JSX.Element | null {
  const count = missingFiles.value.length;
  if (!count) return null;
  return (
    <div class="media-note missing line">
      <span class="grow">
        {counted(count, "file")} {count === 1 ? "is" : "are"} missing
      </span>
      <Button label="Relink" command={mediaCommands.relink} />
    </div>
  );
}

export function MediaPanel(): JSX.Element {
  useEffect(watchNamed, []);
  return (
    <Panel
      name="Media"
      class="media-panel"
      heading={
        <Tabs
          label="Media or layers"
          value={mediaTab.value}
          options={["Media", "Layers"]}
          onChange={(tab) => (mediaTab.value = tab)}
        />
      }
      tools={<Button icon={Upload} showLabel label="Import" command={mediaCommands.import} />}
    >
      <MissingNote />
      {mediaTab.value === "Media" ? <Bin /> : <Palette />}
      <Transfers />
    </Panel>
  );
}
