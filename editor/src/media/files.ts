// The files in the show's folder, and those that the show names.
import { computed, effect, signal } from "@preact/signals";
import { apiFetch } from "../link/http";
import { poll } from "../link/pacing";
import { revision } from "../show/entities";
import { preference } from "../ui/preferences";
import { naturalOrder } from "../ui/words";

export type FileKind =
  | "video"
  | "still"
  | "sequence"
  | "sound"
  | "model"
  | "lut"
  | "config"
  | "shader"
  | "font"
  | "templates"
  | "bake"
  | "other";

export interface ShowFile {
  /** As the show writes it. */
  path: string;
  kind: FileKind;
  bytes: number;
  /** Changes with the file, and is empty if it is missing. */
  version: string;
  /** The entities that name it. */
  users?: readonly string[];
}

interface Listing {
  files: readonly ShowFile[];
  complete?: boolean;
}

const NAMED_PAUSE_MS = 2000;
const FOLDER_PAUSE_MS = 4000;
const EDIT_PAUSE_MS = 200;
const REST_TIMES_WORK = 9;

/** Whether numbered stills are listed as one sequence. */
export const grouping = preference("sequences", true);
export const inFolder = signal<Listing | undefined>(undefined);
const named = signal<Listing | undefined>(undefined);

/** Missing ones first. */
export const allFiles = computed<readonly ShowFile[]>(() => {
  const both = [...(inFolder.value?.files ?? []), ...(named.value?.files ?? [])];
  return [...new Map(both.map((file) => [file.path, file])).values()].sort(
    (a, b) => Number(isMissing(b)) - Number(isMissing(a)) || naturalOrder(nameOf(a.path), nameOf(b.path)),
  );
});

export const missingFiles = computed(() => allFiles.value.filter(isMissing));

const byPath = computed(() => new Map(allFiles.value.map((file) => [file.path, file])));

export function fileAt(path: string): ShowFile | undefined {
  return byPath.value.get(path);
}

export function isMissing(file: ShowFile): boolean {
  return !file.version;
}

/** Whether a clip can play it. */
export function isMedia(kind: FileKind): boolean {
  return kind === "video" || kind === "still" || kind === "sequence" || kind === "sound";
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its last slash, if it has one. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** The name without its extension, or a sequence's number. */
export function stemOf(path: string): string {
  return nameOf(path).replace(/([-_. ]*%\d*d)?\.[^.]*$/, "");
}

/** Whether a name such as f0001.png is one of those that f%04d.png stands for. */
export function isInSequence(name: string, sequence: string): boolean {
  const [, before, after] = /^(.*)%\d*d(.*)$/.exec(sequence) ?? [];
  if (before === undefined || after === undefined || !name.startsWith(before) || !name.endsWith(after)) return false;
  return /^\d+$/.test(name.slice(before.length, name.length - after.length));
}

function follower(route: string, into: typeof inFolder): (apart?: boolean) => Promise<void> {
  let [asked, answered, known] = [0, 0, ""];
  return async (apart) => {
    const turn = ++asked;
    const text = await (await apiFetch(route, { apart: apart ? "" : undefined })).text();
    if (turn < answered) return;
    answered = turn;
    if (text !== known) into.value = JSON.parse((known = text)) as Listing;
  };
}

const followFolder = follower("editor/files", inFolder);
export const refreshNamed = follower("editor/named-files", named);

export function refreshFolder(): Promise<void> {
  return followFolder(!grouping.peek());
}

// A folder of long sequences is slow to go through, and the server has a show to play.
function gently(refresh: () => Promise<void>): () => Promise<void> {
  return async () => {
    const began = performance.now();
    await refresh();
    await new Promise((resume) => setTimeout(resume, REST_TIMES_WORK * (performance.now() - began)));
  };
}

/** Each of these keeps a listing fresh, and returns the function that stops it. */
export function watchFolder(): () => void {
  return poll(gently(refreshFolder), FOLDER_PAUSE_MS);
}

export function watchNamed(): () => void {
  const stopPolling = poll(gently(refreshNamed), NAMED_PAUSE_MS);
  const stopFollowing = effect(() => {
    void revision.value;
    const timer = setTimeout(() => void refreshNamed().catch(() => undefined), EDIT_PAUSE_MS);
    return () => clearTimeout(timer);
  });
  return () => {
    stopPolling();
    stopFollowing();
  };
}
