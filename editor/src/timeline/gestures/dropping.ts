// Layers from the bin or the palette, and files from the desktop.
import { takeSurtitles } from "../../media/surtitles";
import { droppedFiles, recipeFor, uploadFiles } from "../../media/upload";
import { carriedRecipes } from "../../show/recipes";
import { timeline } from "../../show/transport";
import { notify, notifyOfFailure } from "../../ui/notices";
import { addLayers, guessedFrames, type Place } from "../adding";
import { ghost, snapLine } from "../model/shapes";
import { snapper } from "../model/snapping";
import { frameAt, trackAt } from "../model/view";
import { pointOf } from "./follow";

/** Draws where what is carried would land, and gives that place; or undefined if it is nothing for a timeline. */
function aim(event: DragEvent): Place | undefined {
  const recipes = carriedRecipes(event);
  const files = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
  if (!recipes.length && !files.length) return undefined;
  event.preventDefault();
  const { x, y } = pointOf(event);
  const frames = guessedFrames(recipes.length ? recipes : files.map(() => ({})));
  const isExact = recipes.length > 0 && recipes.every(({ seconds }) => seconds);
  const frame = Math.max(0, snapper()(isExact ? [0, frames] : [0], frameAt(x), event));
  const title = recipes.map(({ name }) => name).join(", ") || (files.length > 1 ? `${files.length} files` : "1 file");
  ghost.value = { start: frame, end: frame + frames, track: trackAt(y), title };
  return { frame, track: trackAt(y), line: timeline.peek() };
}

export function onDragOver(event: DragEvent): void {
  aim(event);
}

export function onDragLeave(): void {
  ghost.value = snapLine.value = undefined;
}

async function addFiles(files: Promise<File[]>, place: Place): Promise<void> {
  if (await takeSurtitles(await files)) return;
  const paths = await uploadFiles(await files);
  const recipes = paths.flatMap((path) => recipeFor(path) ?? []);
  const others = paths.filter((path) => !recipeFor(path));
  if (others.length) notify(`Imported, but no layer can show it: ${others.join(", ")}`, "warning");
  await addLayers(recipes, place);
}

export function onDrop(event: DragEvent): void {
  const place = aim(event);
  const recipes = carriedRecipes(event);
  onDragLeave();
  if (!place) return;
  (event.currentTarget as HTMLElement).focus();
  if (recipes.length) void addLayers(recipes, place);
  else if (event.dataTransfer) addFiles(droppedFiles(event.dataTransfer), place).catch(notifyOfFailure);
}
