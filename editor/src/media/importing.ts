// Files that come from the desktop into the bin: by the Import button, or dropped anywhere that does not take them itself.
import { signal } from "@preact/signals";
import { locked, setField } from "../show/edits";
import { SHOW, valueOf } from "../show/entities";
import { notify, notifyOfFailure } from "../ui/notices";
import { counted } from "../ui/words";
import { fetchFacts } from "./facts";
import { fileAt, nameOf } from "./files";
import { takeSurtitles } from "./surtitles";
import { droppedFiles, uploadFiles } from "./upload";

export const mediaTab = signal<"Media" | "Layers">("Media");
/** The paths that are selected in the bin. */
export const chosenFiles = signal<readonly string[]>([]);

/** Lists a file in the show's `templates`, where it is not yet. */
export async function adoptTemplates(path: string): Promise<void> {
  const { problem } = await fetchFacts(path);
  const files = valueOf<string[] | null>(SHOW, "templates", "files") ?? [];
  if (problem) notify(`${nameOf(path)}: ${problem}`, "error");
  else if (files.includes(path) || (await setField(SHOW, "templates", "files", [...files, path]))) {
    notify(`The templates of ${nameOf(path)} are in Layers`);
  }
}

export async function importFiles(files: Promise<File[]>): Promise<void> {
  try {
    const given = await files;
    if (await takeSurtitles(given)) return;
    if (given.length) mediaTab.value = "Media";
    const paths = await uploadFiles(given);
    if (!paths.length) return;
    chosenFiles.value = paths;
    notify(`Imported ${paths.length > 1 ? counted(paths.length, "file") : paths[0]}`);
    for (const path of paths) if (fileAt(path)?.kind === "templates") await adoptTemplates(path);
  } catch (failure) {
    notifyOfFailure(failure);
  }
}

// A browser does not always say when a drag has left, but it repeats "dragover" for as long as one is there.
const HINT_MS = 400;
let hintTimer: number | undefined;

function showHint(shown: boolean): void {
  document.body.classList.toggle("files-hover", shown && !locked.peek());
  clearTimeout(hintTimer);
  if (shown) hintTimer = setTimeout(() => showHint(false), HINT_MS);
}

// Even in Show mode the drop is taken, or the browser would leave the editor to open the file.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  showHint(true);
});

addEventListener("drop", (event) => {
  showHint(false);
  if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  void importFiles(droppedFiles(event.dataTransfer));
});
