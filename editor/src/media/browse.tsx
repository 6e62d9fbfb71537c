// Choosing a file for a field: one in the show's folder, or a new one from the desktop.
import "./media.css";
import { Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { notify } from "../ui/notices";
import { Empty } from "../ui/Panel";
import { SearchList } from "../ui/SearchList";
import { FILE_ROW_HEIGHT, FileRow, kindTitle } from "./FileRow";
import { allFiles, fileAt, inFolder, isMedia, isMissing, watchFolder, type FileKind, type ShowFile } from "./files";
import { Transfers } from "./Progress";
import { askForFiles, uploadFiles } from "./upload";

/** `media` is whatever a clip can play. */
export type WantedKind = FileKind | "media" | "any";

function isOfKind({ kind }: ShowFile, wanted: WantedKind): boolean {
  return wanted === "any" || kind === wanted || (wanted === "media" && isMedia(kind));
}

function Browser({ kind, close }: { kind: WantedKind; close: (path?: string) => void }): JSX.Element {
  const [chosen, setChosen] = useState<readonly string[]>([]);
  useEffect(watchFolder, []);

  async function upload(): Promise<void> {
    const paths = await uploadFiles(await askForFiles());
    const fitting = paths.map(fileAt).find((file) => file && isOfKind(file, kind));
    if (fitting) close(fitting.path);
    else if (paths.length) notify("That file is in the show's folder now, but cannot be used here", "warning");
  }

  return (
    <>
      <div class="file-browser">
        <SearchList
          label="Files to choose from"
          searchLabel="Search files"
          autofocus
          items={allFiles.value.filter((file) => !isMissing(file) && isOfKind(file, kind))}
          rowHeight={FILE_ROW_HEIGHT}
          nameOf={({ path }) => path}
          wordsOf={(file) => kindTitle(file.kind)}
          chosen={chosen}
          onChoose={setChosen}
          onOpen={([file]) => file && close(file.path)}
          empty={inFolder.value && <Empty title="The show's folder has no such file">Import one.</Empty>}
        >
          {(file) => <FileRow file={file} />}
        </SearchList>
        <Transfers />
      </div>
      <footer>
        <Button icon={Upload} showLabel label="Import" tip="Copy a file from this computer" onClick={upload} />
        <span class="grow" />
        <Button label="Cancel" onClick={() => close()} />
        <Button label="Choose" kind="primary" disabled={!chosen.length} onClick={() => close(chosen[0])} />
      </footer>
    </>
  );
}

/** Gives a path as the show writes it, or null if none is chosen. */
export async function chooseFile(kind: WantedKind, title = "Choose a file"): Promise<string | null> {
  return (await openDialog<string>(title, ({ close }) => <Browser kind={kind} close={close} />)) ?? null;
}
