// Putting a model file on the stage.
import { chooseFile } from "../media/browse";
import { fetchFacts, metresLabel } from "../media/facts";
import { stemOf } from "../media/files";
import { merge } from "../show/edits";
import { freeId } from "../show/entities";
import { select } from "../show/selection";
import { notify } from "../ui/notices";
import { pick } from "../ui/Picker";
import { navigate } from "./eye";
import { askFacing, type Point } from "./questions";

// Few sets are as large, and any that was drawn in centimetres or millimetres seems to be.
const LIKELY_METRES = 100;
const UNITS = [
  ["cm", "Centimetres", 0.01],
  ["mm", "Millimetres", 0.001],
  ["in", "Inches", 0.0254],
  ["ft", "Feet", 0.3048],
  ["m", "Metres", 1],
] as const;
const READ_PATIENCE_MS = 30_000;
const READ_PAUSE_MS = 200;

function askUnit(size: readonly number[]): Promise<string | undefined> {
  const options = UNITS.map(([value, title, metres]) => ({
    value,
    title,
    help: metresLabel(size.map((each) => each * metres)),
  }));
  return pick("Which unit was it drawn in?", options);
}

async function frameOnceRead(id: string): Promise<void> {
  for (const deadline = performance.now() + READ_PATIENCE_MS; performance.now() < deadline;) {
    if (await askFacing([id]).catch(() => undefined)) return navigate({ frame: [id] });
    await new Promise((resume) => setTimeout(resume, READ_PAUSE_MS));
  }
}

/** With no `position` it keeps the file's coordinates, which are those of a survey. */
export async function addModel(role: "screen" | "prop", position?: Point): Promise<void> {
  const file = await chooseFile("model", "Choose a model");
  if (file === null) return;
  const { metres = [], uvs, problem } = await fetchFacts(file);
  if (problem) return notify(`${file}: ${problem}`, "error");
  // An FBX file says its own unit.
  const isInDoubt = Math.max(...metres) > LIKELY_METRES && !/\.fbx$/i.test(file);
  const unit = isInDoubt ? await askUnit(metres) : undefined;
  if (isInDoubt && !unit) return;
  const id = freeId(stemOf(file));
  if (!(await merge({ [id]: { [role]: {}, model: { file, unit }, transform: position && { position } } }))) return;
  select([id]);
  if (role === "prop") return;
  if (!uvs) notify(`${id} has no UVs. To give it a picture, add a parallel routing in Routing`, "warning");
  await frameOnceRead(id);
}
