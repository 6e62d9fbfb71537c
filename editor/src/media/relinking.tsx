// Pointing the show at another file, and finding those that are missing by their names.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { edit, newGroup } from "../show/edits";
import { Button } from "../ui/Button";
import { Checkbox } from "../ui/Choices";
import { openDialog } from "../ui/Dialog";
import { notify } from "../ui/notices";
import { counted } from "../ui/words";
import { chooseFile } from "./browse";
import { folderOf, inFolder, isInSequence, isMedia, missingFiles, nameOf, refreshFolder, refreshNamed } from "./files";
import type { ShowFile } from "./files";

type Match = readonly [missing: string, found: string];

/** How many of their last folders two paths share. */
function likeness(a: string, b: string): number {
  const [ours, theirs] = [a.split("/").reverse(), b.split("/").reverse()];
  const differs = ours.findIndex((part, at) => at > 0 && part !== theirs[at]);
  return differs < 0 ? ours.length : differs;
}

/** Of several with its name, the one in the folder `near` wins, and then the one in folders of the same names. */
function findByName({ path, kind }: ShowFile, near?: string): Match[] {
  const name = nameOf(path);
  const plain = (text: string): string => text.normalize().toLowerCase();
  const rank = (found: string): number =>
    (folderOf(found) === near ? 1000 : 0) + 2 * likeness(path, found) + Number(nameOf(found) === name);
  const [best] = (inFolder.peek()?.files ?? [])
    .flatMap(({ path: other }) => {
      if (plain(nameOf(other)) === plain(name)) return [other];
      return kind === "sequence" && isInSequence(nameOf(other), name) ? [folderOf(other) + name] : [];
    })
    .sort((a, b) => rank(b) - rank(a));
  return best && best !== path ? [[path, best]] : [];
}

function Offer({ matches, close }: { matches: readonly Match[]; close: (taken?: Match[]) => void }): JSX.Element {
  const [refused, setRefused] = useState<readonly Match[]>([]);
  const taken = matches.filter((match) => !refused.includes(match));
  return (
    <>
      <p class="dim">The show's folder has files with the same names.</p>
      <div class="found-files">
        {matches.map((match) => (
          <div key={match[0]}>
            <Checkbox
              label={match[0]}
              checked={taken.includes(match)}
              onChange={(on) => setRefused(on ? refused.filter((each) => each !== match) : [...refused, match])}
            />
            <div class="dim clipped" title={match[1]}>
              → {match[1]}
            </div>
          </div>
        ))}
      </div>
      <footer>
        <Button label="Leave them" onClick={() => close()} />
        <Button
          label={`Relink ${counted(taken.length, "file")}`}
          kind="primary"
          disabled={!taken.length}
          onClick={() => close(taken)}
        />
      </footer>
    </>
  );
}

async function apply(matches: readonly Match[], group?: string): Promise<boolean> {
  const done = await edit("relink", { paths: Object.fromEntries(matches) }, { group });
  if (done) notify(`Relinked ${matches.length > 1 ? counted(matches.length, "file") : nameOf(matches[0]?.[0] ?? "")}`);
  await refreshNamed();
  return !!done;
}

/** False if none is found. */
async function offerFound(near?: string, group?: string): Promise<boolean> {
  await refreshFolder();
  const matches = missingFiles.peek().flatMap((file) => findByName(file, near));
  if (!matches.length) return false;
  const taken = await openDialog<Match[]>("Missing files were found", ({ close }) => (
    <Offer matches={matches} close={close} />
  ));
  if (taken) await apply(taken, group);
  return true;
}

/** Asks for a replacement, and then offers the other missing files. All of it is one undo step. */
export async function relink({ path, kind }: ShowFile): Promise<void> {
  const chosen = await chooseFile(isMedia(kind) ? "media" : kind === "other" ? "any" : kind, `Replace ${nameOf(path)}`);
  if (chosen === null) return;
  const isOfSameName = kind === "sequence" && isInSequence(nameOf(chosen), nameOf(path));
  const group = newGroup();
  if (await apply([[path, isOfSameName ? folderOf(chosen) + nameOf(path) : chosen]], group)) {
    await offerFound(folderOf(chosen), group);
  }
}

export async function relinkMissing(): Promise<void> {
  const [first] = missingFiles.peek();
  if (first && !(await offerFound())) await relink(first);
}
