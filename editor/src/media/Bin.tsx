import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { carryRecipes, type LayerRecipe } from "../show/recipes";
import { select } from "../show/selection";
import { insertAsCues } from "../timeline/actions/marks";
import { addLayers } from "../timeline/adding";
import { Button } from "../ui/Button";
import { openMenu, type MenuEntry } from "../ui/Menu";
import { notify, notifyOfFailure } from "../ui/notices";
import { Empty } from "../ui/Panel";
import { SearchList } from "../ui/SearchList";
import { mediaCommands } from "./commands";
import { FILE_ROW_HEIGHT, FileRow, kindTitle } from "./FileRow";
import { allFiles, grouping, inFolder, isMissing, refreshFolder, watchFolder } from "./files";
import type { FileKind, ShowFile } from "./files";
import { adoptTemplates, chosenFiles } from "./importing";
import { relink } from "./relinking";
import { recipeFor } from "./upload";

const USES: Partial<Record<FileKind, string>> = {
  model: "Give a model to a prop or a screen, in Stage",
  lut: "Give a LUT to a layer's LUT effect, or to an output",
  config: "Give a colour config to the show, in Properties",
  shader: "Add this shader to a layer, as an effect",
  font: "Choose this font for a text layer, in Properties",
};

function recipesFor(files: readonly ShowFile[]): LayerRecipe[] {
  return files.flatMap((file) => (isMissing(file) ? [] : (recipeFor(file.path) ?? [])));
}

async function open(files: readonly ShowFile[]): Promise<void> {
  const [first] = files;
  const recipes = recipesFor(files);
  if (recipes.length) await addLayers(recipes);
  else if (!first) return;
  else if (isMissing(first)) await relink(first);
  else if (first.kind === "templates") await adoptTemplates(first.path);
  else notify(USES[first.kind] ?? "This file cannot be added as a layer", "warning");
}

function toggleGrouping(): Promise<void> {
  grouping.value = !grouping.peek();
  return refreshFolder();
}

function menuFor(files: readonly ShowFile[]): MenuEntry[] {
  const users = files.flatMap((file) => file.users ?? []);
  const [only] = files.length === 1 ? files : [];
  return [
    {
      title: "Add at the playhead",
      keys: ["Enter"],
      enabled: () => recipesFor(files).length > 0,
      run: () => open(files),
    },
    {
      title: "Insert at the playhead, as cues…",
      enabled: () => recipesFor(files).length > 0,
      run: () => insertAsCues(recipesFor(files)),
    },
    { title: "Select what uses it", enabled: () => users.length > 0, run: () => select(users) },
    {
      title: only && isMissing(only) ? "Relink…" : "Replace everywhere…",
      enabled: () => !!only?.users,
      run: () => only && relink(only).catch(notifyOfFailure),
    },
    "-",
    mediaCommands.import,
    { title: "List numbered stills as sequences", checked: grouping.value, run: toggleGrouping },
  ];
}

function NoFiles(): JSX.Element {
  return (
    <Empty title="No media yet">
      <p>Drop videos, pictures and sounds here. They are copied into the show's folder.</p>
      <Button label="Choose files" kind="primary" command={mediaCommands.import} />
    </Empty>
  );
}

export function Bin(): JSX.Element {
  useEffect(watchFolder, []);
  return (
    <>
      {inFolder.value?.complete === false && (
        <p class="media-note">The show's folder is too large to list in full. Give the show a folder of its own.</p>
      )}
      <SearchList
        label="Files"
        searchLabel="Search media"
        multiple
        items={allFiles.value}
        rowHeight={FILE_ROW_HEIGHT}
        nameOf={({ path }) => path}
        wordsOf={(file) => `${kindTitle(file.kind)} ${isMissing(file) ? "missing" : file.users ? "" : "unused"}`}
        chosen={chosenFiles.value}
        onChoose={(paths) => (chosenFiles.value = paths)}
        onOpen={(files) => open(files).catch(notifyOfFailure)}
        onDrag={(event, files) =>
          carryRecipes(
            event,
            files.flatMap(({ path }) => recipeFor(path) ?? []),
          )
        }
        onMenu={(event, files) => openMenu(event, menuFor(files))}
        empty={inFolder.value && <NoFiles />}
      >
        {(file) => <FileRow file={file} />}
      </SearchList>
    </>
  );
}
