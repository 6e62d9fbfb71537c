// Bringing files from the desktop into the show's folder.
import { untracked } from "@preact/signals";
import { locked } from "../show/edits";
import type { LayerRecipe } from "../show/recipes";
import { kindsOf } from "../show/schema";
import { notify } from "../ui/notices";
import { naturalOrder } from "../ui/words";
import { factsOf, secondsOf } from "./facts";
import { allFiles, fileAt, folderOf, isInSequence, isMedia, nameOf, refreshFolder, stemOf } from "./files";
import { bytesOf, sendBundles, type Bundle, type Parcel } from "./transfers";

const FEWEST_IN_OWN_FOLDER = 10;
// What comes along unasked: the litter of desktops, and an OBJ's materials, which are never read.
const STRAY = /^(thumbs\.db|desktop\.ini|\.ds_store|\._.*|.*\.mtl)$/i;

const droppedAs = new WeakMap<File, string>();

/** Gives the paths of the files that arrived, by name, and a sequence as one. Progress and failures are shown. */
export async function uploadFiles(files: Iterable<File>): Promise<string[]> {
  const given = [...files];
  const wanted = given.length > 1 ? given.filter(({ name }) => !STRAY.test(name)) : given;
  const parcels = wanted.map((file) => ({ file, name: droppedAs.get(file) ?? file.name }));
  parcels.sort((a, b) => naturalOrder(a.name, b.name));
  if (locked.peek()) notify("Nothing can be imported in Show mode", "error");
  if (locked.peek() || !parcels.length) return [];
  await refreshFolder().catch(() => undefined);
  const arrived = new Map(await sendBundles(keptTogether(parcels)));
  const paths = parcels.flatMap(({ file }) => arrived.get(file) ?? []);
  await refreshFolder().catch(() => undefined);
  const sequences = allFiles.peek().filter(({ kind }) => kind === "sequence");
  return [...new Set(paths.map((path) => sequences.find((each) => isInSequence(path, each.path))?.path ?? path))];
}

/** The layer that shows a file; undefined for a model, a font and the like. */
export function recipeFor(path: string): LayerRecipe | undefined {
  return untracked(() => {
    const [kind, name] = [fileAt(path)?.kind, stemOf(path) || "clip"];
    if (kind === "shader" && kindsOf("source").includes(`isf.${name}`)) {
      return { name, components: { [`isf.${name}`]: {} } };
    }
    if (!kind || !(isMedia(kind) || factsOf(path)?.kind)) return undefined;
    return { name, components: { clip: { media: path } }, seconds: secondsOf(factsOf(path)) };
  });
}

/** The files of a drop, with those in its folders. Call it within the event. */
export async function droppedFiles(drop: DataTransfer): Promise<File[]> {
  const items = [...drop.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const found = items.map(async ([entry, file]) => (entry?.isDirectory ? filesIn(entry) : file ? [file] : []));
  return (await Promise.all(found)).flat();
}

/** Opens the browser's file chooser. */
export function askForFiles(): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    droppedAs.set(file, entry.fullPath.slice(1));
    return [file];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  for (let count = -1; count < entries.length;) {
    count = entries.length;
    entries.push(...(await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends))));
  }
  return (await Promise.all(entries.map(filesIn))).flat();
}

// The files of a sequence, and a glTF file and its buffers, find each other by name. So they get a folder of their own,
// where no earlier version makes the server rename them.
function keptTogether(parcels: readonly Parcel[]): Bundle[] {
  const gltf = parcels.find(({ name }) => /\.gltf$/i.test(name));
  const families = new Map<string, Parcel[]>();
  for (const parcel of parcels) {
    const isOfGltf = gltf && /\.(gltf|bin)$/i.test(parcel.name);
    const key = isOfGltf
      ? `${folderOf(parcel.name)}${nameOf(gltf.name)}`
      : parcel.name.replace(/\d+(\.[^./]+)$/, "%d$1");
    if (!families.get(key)?.push(parcel)) families.set(key, [parcel]);
  }
  return [...families].flatMap(([key, family]): Bundle[] => {
    if (family.length < (/\.gltf$/i.test(key) ? 2 : FEWEST_IN_OWN_FOLDER)) return family.map((each) => () => [each]);
    const wanted = folderOf(key).slice(0, -1) || stemOf(key) || "sequence";
    return [
      (attempt = 0) => {
        const folder = likelyFolder(wanted, family, attempt);
        return family.map(({ file, name }) => ({ file, name: `${folder}/${nameOf(name)}` }));
      },
    ];
  });
}

/** Passes over some of the folders that have either none of these files, or by their size, all of them. */
function likelyFolder(wanted: string, family: readonly Parcel[], passed: number): string {
  const names = family.map(({ name }) => nameOf(name));
  for (let number = 1; ; number++) {
    const folder = number > 1 ? `${wanted}-${number}` : wanted;
    const earlier = allFiles
      .peek()
      .filter(({ path }) => `/${folderOf(path)}`.endsWith(`/${folder}/`))
      .find(({ path }) => isInSequence(names[0] ?? "", nameOf(path)));
    if ((!earlier || earlier.bytes === bytesOf(family)) && passed-- === 0) return folder;
  }
}
