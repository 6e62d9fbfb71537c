import { effect, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { apiGet } from "../link/http";
import { member } from "../link/json";
import { poll } from "../link/pacing";
import { cornersOf, placed, rectAround, sizeLabel, type Rect } from "../mapping/geometry";
import { Problem } from "../mapping/parts";
import { changesOf } from "../mapping/survey";
import { merge } from "../show/edits";
import { Button } from "../ui/Button";
import { takeResolution } from "./resolution";
import { sizeOf } from "./surface";

interface Display {
  connector: string;
  monitor: string;
  serial: string;
  area: Rect;
  main: boolean;
}

interface Report {
  displays: Display[];
  outputs: Record<string, { connector?: string; problem?: string }>;
  headless: boolean;
  reason?: string;
}

const outputChanges = changesOf("output");

const POLL_MS = 1500;
const TALLEST = 130;

function Arrangement({ output, report }: { output: string; report: Report }): JSX.Element {
  const [left, top, width, height] = rectAround(report.displays.flatMap(({ area }) => cornersOf(area)));
  return (
    <div
      class="displays"
      role="group"
      aria-label="Displays"
      style={{ aspectRatio: `${width} / ${height}`, maxWidth: (TALLEST * width) / height }}
    >
      {report.displays.map(({ connector, monitor, serial, area: [x, y, ...size], main }) => {
        const users = Object.keys(report.outputs).filter((id) => member(report.outputs, id)?.connector === connector);
        const facts = [
          connector,
          `${monitor} ${serial}`.trim(),
          sizeLabel(size),
          main ? "the main display" : "",
          ...users,
        ];
        return (
          <button
            key={connector}
            type="button"
            class={users.some((id) => id !== output) ? "taken" : ""}
            style={placed([x - left, y - top, ...size], [width, height])}
            aria-label={connector}
            aria-pressed={users.includes(output)}
            title={facts.filter(Boolean).join("\n")}
            onClick={() => void merge({ [output]: { output: { kind: "display", display: connector } } })}
          >
            <span class="clipped">{connector}</span>
            <span class="clipped dim">{users.join(", ") || monitor}</span>
          </button>
        );
      })}
    </div>
  );
}

function Verdict({ output, report }: { output: string; report: Report }): JSX.Element | null {
  const own = member(report.outputs, output);
  const filled = report.displays.find(({ connector }) => connector === own?.connector);
  if (!filled) return own?.problem ? <Problem>{own.problem}</Problem> : null;
  const rivals = Object.entries(report.outputs).filter(
    ([id, each]) => id !== output && each.connector === filled.connector,
  );
  if (rivals[0]) return <Problem>“{rivals[0][0]}” wants this display too, and only one output can fill it.</Problem>;
  const [, , ...resolution] = filled.area;
  if (sizeLabel(resolution) === sizeLabel(sizeOf(output))) return null;
  return (
    <>
      <Problem>The picture is scaled to fit this display.</Problem>
      <p>
        <Button label={`Use ${sizeLabel(resolution)}`} onClick={() => takeResolution(output, resolution)} />
      </p>
    </>
  );
}

/** The server's displays, drawn as they are arranged. A click makes the output fill one. */
export function DisplayPicker({ output }: { output: string }): JSX.Element | null {
  const latest = useSignal<Report | undefined>(undefined);
  useEffect(() => {
    let asked = 0;
    async function ask(): Promise<void> {
      const mine = ++asked;
      const report = await apiGet<Report>("editor/displays");
      if (mine === asked) latest.value = report;
    }
    return effect(() => {
      void outputChanges.value;
      return poll(ask, POLL_MS);
    });
  }, [latest]);
  const report = latest.value;
  if (!report) return null;
  if (report.reason !== undefined) return <p class="dim">There is no display to choose: {report.reason}.</p>;
  return (
    <>
      <Arrangement output={output} report={report} />
      {report.headless && <p class="dim">Scrim is running headless, so it fills no display now.</p>}
      <Verdict output={output} report={report} />
    </>
  );
}
