// Sending the edits of one field.
import { signal } from "@preact/signals";
import type { Json } from "../../link/json";
import { link } from "../../link/links";
import { oneAtATime } from "../../link/pacing";
import { Gesture, merge, runGroup, type EditOptions, type Patch } from "../../show/edits";
import type { Entity } from "../../show/entities";
import { notify, notifyOfFailure } from "../../ui/notices";
import { keyFrameOf, lanesOf, worksOnlyByKeys } from "./keying";
import { freshLiveField, liveField } from "./live";
import { addKeyPatch, changePatch, removeKeysPatch, resetPatch, type Moment, type Update } from "./patches";
import { addressOf, peekSubjects, type Slot } from "./subjects";
import type { Path } from "./values";

/** A `stepped` change is one undo step with those just before it. One that is `building` begins a draft if refused. */
export type Manner = "stepped" | "building";

export const inTurn = oneAtATime();

export class FieldWriter {
  /** Why the last edit was refused. */
  readonly refusal = signal("");
  /** Each entity's value as it will be, while the server has yet to answer. */
  readonly pending = signal<readonly Json[] | undefined>(undefined);
  /** Changes that are shown but were refused, such as a polygon's first two points. They go with the next one. */
  readonly draft = signal<Update | undefined>(undefined);
  /** Set when the field has left the screen, and a refusal needs a notice. */
  gone = false;
  private drag?: { gesture: Gesture; moment: Moment };

  constructor(
    public ids: readonly string[],
    public slot: Slot,
  ) {}

  /** `values` are those that are shown. Says whether the change was taken, if only into the draft. */
  async set(values: readonly Json[], path: Path, change: Update, manner?: Manner): Promise<boolean> {
    const { gesture, moment = this.moment() } = this.drag ?? {};
    this.drag = undefined;
    const expected = (this.pending.value = values.map(change));
    const what = [this.ids[0], addressOf(this.slot), ...path].join("/");
    const { ids } = this;
    const taken = await inTurn(async () => {
      const update = this.afterDraft(change);
      const patch = changePatch(peekSubjects(ids), this.slot, path, update, moment);
      if (await this.apply(patch, manner === "stepped" ? runGroup(what) : undefined, gesture)) return true;
      if (manner === "building" || this.draft.peek()) this.draft.value = update;
      return !!this.draft.peek();
    });
    if (this.pending.peek() === expected) this.pending.value = undefined;
    return taken;
  }

  /** Drawn at once, and ended by `set` or `cancel`. Its key stays on the frame where it began. */
  preview(values: readonly Json[], path: Path, change: Update): void {
    this.drag ??= { gesture: new Gesture(), moment: this.moment() };
    this.pending.value = values.map(change);
    const { gesture, moment } = this.drag;
    gesture.update(changePatch(peekSubjects(this.ids), this.slot, path, this.afterDraft(change), moment));
  }

  /** Drops a refusal, and the draft that it was of. */
  discard(): void {
    this.refusal.value = "";
    this.draft.value = undefined;
  }

  cancel(): void {
    if (!this.drag) return;
    this.drag.gesture.cancel();
    this.drag = this.pending.value = undefined;
  }

  refuse(reason: string): false {
    const own = `${this.ids[0]}/${addressOf(this.slot)}: `;
    if (this.gone) notify(reason, "error");
    else this.refusal.value = reason.startsWith(own) ? reason.slice(own.length) : reason;
    return false;
  }

  reset(): Promise<boolean> {
    const { ids } = this;
    return inTurn(() => this.apply(resetPatch(peekSubjects(ids), this.slot)));
  }

  addKey(): Promise<boolean> {
    return this.sendWithFreshValues((subjects, now) => addKeyPatch(subjects, this.slot, now));
  }

  removeKeys(which: "here" | "all"): Promise<boolean> {
    return this.sendWithFreshValues((subjects, now) => removeKeysPatch(subjects, this.slot, now, which));
  }

  release(): void {
    for (const [id, { overridden }] of liveField(addressOf(this.slot))) {
      if (!overridden || !this.ids.includes(id)) continue;
      link.request("override", { address: `${id}/${addressOf(this.slot)}` }).catch(notifyOfFailure);
    }
  }

  private afterDraft(change: Update): Update {
    const draft = this.draft.peek();
    return draft ? (old) => change(draft(old)) : change;
  }

  private moment(): Moment {
    const keyed = (each: Entity): boolean => !!each.values.keys || worksOnlyByKeys(each, this.slot);
    const frames = new Map(
      peekSubjects(this.ids).flatMap((each) => (keyed(each) ? [[each.id, keyFrameOf(each.id)]] : [])),
    );
    return { live: liveField(addressOf(this.slot)), frameOf: (id) => frames.get(id) ?? keyFrameOf(id) };
  }

  // What is on screen may be from just before a seek, and a key must not be.
  private sendWithFreshValues(patch: (subjects: readonly Entity[], now: Moment) => Patch): Promise<boolean> {
    const { ids, slot } = this;
    const now = this.moment();
    return inTurn(async () => {
      const keyed = peekSubjects(ids).some((each) => lanesOf(each, slot).length);
      const live = keyed ? await freshLiveField(ids, addressOf(slot)).catch(() => now.live) : now.live;
      return this.apply(patch(peekSubjects(ids), { ...now, live }));
    });
  }

  private async apply(patch: Patch, group?: string, gesture?: Gesture): Promise<boolean> {
    const options: EditOptions = { group, refused: (reason) => this.refuse(reason) };
    const done = await (gesture ? gesture.commit(patch, options) : merge(patch, options));
    if (done) this.discard();
    return done;
  }
}
