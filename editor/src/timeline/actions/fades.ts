// Fading the selected layers in and out, with their sound.
import { lanesPatch } from "../../properties/model/keying";
import { merge } from "../../show/edits";
import { valueOf } from "../../show/entities";
import { keysOf, type Key } from "../../show/keys";
import { chosen, type Bar } from "../model/arrangement";
import { ask } from "./details";

/** The keys between the two fades stay. */
function faded({ id, entity, start, end }: Bar, address: string, up: number, down: number): Key[] {
  const [component = "", field = ""] = address.split("/");
  const [length, full] = [end - start, valueOf<number>(entity, component, field)];
  const keys = keysOf(id, address).filter(([frame]) => frame > up && frame < length - down);
  if (up) keys.unshift([0, 0], [up, full]);
  if (down) keys.push([length - down, full], [length, 0]);
  return keys;
}

function fadingFields({ span }: Bar): string[] {
  return [...(span?.clip?.kind === "sound" ? [] : ["blend/opacity"]), ...(span?.clip?.sound ? ["sound/gain"] : [])];
}

export function fadeChosen(): void {
  const bars = chosen.peek().bars.filter(({ entity }) => entity.kinds.has("blend"));
  const questions = ["In", "Out"].map((label) => ({ label, text: "1s", isTime: true }));
  ask("Fade in and out", "Fade", questions, async (answers, refused) => {
    const [up = 0, down = 0] = answers.map((frames) => Math.max(0, Number(frames)));
    const short = bars.find(({ start, end }) => end - start < up + down);
    if (short) return refused(`${short.id} is shorter than these fades together.`);
    const changes = bars.map((bar) => {
      const lanes = fadingFields(bar).map((address) => ({ address, keys: faded(bar, address, up, down) }));
      return [bar.id, lanesPatch(bar.entity, lanes)] as const;
    });
    return merge(Object.fromEntries(changes), { refused });
  });
}
