// Messages that come and go in a corner.
import { signal } from "@preact/signals";
import { reasonOf } from "./words";

interface Notice {
  text: string;
  level: "info" | "warning" | "error";
}

const MOST_SHOWN = 4;
const SHOWN_MS = { info: 2000, warning: 8000, error: 10000 };

export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((each) => each !== notice);
}

export function notify(text: string, level: Notice["level"] = "info"): void {
  const notice = { text, level };
  notices.value = [...notices.peek().filter((each) => each.text !== text), notice].slice(-MOST_SHOWN);
  setTimeout(() => dismiss(notice), SHOWN_MS[level]);
}

export function notifyOfFailure(failure: unknown): void {
  notify(reasonOf(failure), "error");
}
