// The show's file: its name, whether it is saved, and saving it.
import { signal } from "@preact/signals";
import { apiGet } from "../link/http";
import { link } from "../link/links";
import { poll } from "../link/pacing";
import { notify, notifyOfFailure } from "../ui/notices";
import { showWarnings } from "./edits";
import { onChanges } from "./entities";

// Another editor's save changes no entity, so it is asked for. The answer costs the size of the show, so not often.
const POLL_MS = 1000;
const AFTER_EDIT_MS = 100;

export const showTitle = signal("");
export const unsaved = signal(false);

async function ask(): Promise<void> {
  const reply = await apiGet<{ title: string; unsaved: boolean }>("editor/show");
  showTitle.value = reply.title;
  unsaved.value = reply.unsaved;
}

export async function save(): Promise<void> {
  try {
    showWarnings(await link.request("save"));
    await ask();
    notify(`Saved ${showTitle.value}`);
  } catch (failure) {
    notifyOfFailure(failure);
  }
}

export function followSaving(): void {
  let timer = 0;
  poll(ask, POLL_MS);
  onChanges(() => {
    clearTimeout(timer);
    timer = setTimeout(() => void ask().catch(() => undefined), AFTER_EDIT_MS);
  });
}
