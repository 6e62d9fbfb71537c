// Reading titles out of a script, or out of subtitles in SubRip or WebVTT.

export interface Subtitle {
  /** In seconds. */
  start: number;
  end: number;
  text: string;
}

const TIME = String.raw`((?:\d+:)?\d+:\d+(?:[.,]\d+)?)`;
const TIMES = new RegExp(String.raw`^${TIME}\s*-->\s*${TIME}(?:\s|$)`);
// Wider than that, so that mistyped times are refused and do not become part of the title before them.
const MEANT_AS_TIMES = /^[-\d]\S*:.*[-–—]\s*>/;
const MARKUP = /<\/?[a-z][^>]*>|<[\d:.]+>|\{\\[^}]*\}/gi;
const COUNTER = /^\d+$/;

function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/).map((line) => line.trim());
}

/** Its paragraphs, or its lines if none is empty. */
export function titlesOfScript(text: string): string[] {
  const whole = linesOf(text).join("\n").trim();
  return whole.split(whole.includes("\n\n") ? /\n\n+/ : "\n").filter(Boolean);
}

function secondsOf(time: string): number {
  return time.split(":").reduce((sum, part) => 60 * sum + Number(part.replace(",", ".")), 0);
}

function plainText(marked: string): string {
  const escaped = marked.replace(MARKUP, "").replaceAll("<", "&lt;");
  return new DOMParser().parseFromString(escaped, "text/html").body.textContent.trim();
}

/** It throws for times that cannot be read, and names the file and the line. */
export function subtitlesOf(text: string, name: string): Subtitle[] {
  const lines = linesOf(text);
  const places = lines.flatMap((line, at) => (MEANT_AS_TIMES.test(line) ? at : []));
  const preface = lines.slice(0, places[0]).filter(Boolean);
  const [isWebVtt, isCounted] = [preface[0]?.startsWith("WEBVTT"), COUNTER.test(preface.at(-1) ?? "")];

  function subtitleAt(at: number, next?: number): Subtitle {
    const [, start = NaN, end = NaN] = TIMES.exec(lines[at] ?? "")?.map(secondsOf) ?? [];
    if (!(start <= end)) {
      const wanted = "a start and a later end, such as 00:01:02,500 --> 00:01:04,000";
      throw new Error(`${name}, line ${at + 1}: "${lines[at]}" must be ${wanted}`);
    }
    // In WebVTT an empty line ends a title, and remarks may follow. In SubRip only the next title's number does.
    const body = lines.slice(at + 1, next);
    const own = isWebVtt && body.includes("") ? body.slice(0, body.indexOf("")) : body.filter(Boolean);
    if (!isWebVtt && isCounted && next !== undefined && COUNTER.test(own.at(-1) ?? "")) own.pop();
    return { start, end, text: plainText(own.join("\n")) };
  }

  return places.map((at, index) => subtitleAt(at, places[index + 1])).filter((each) => each.text);
}
