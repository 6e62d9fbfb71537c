// Files on their way to the server, one at a time.
import { signal } from "@preact/signals";
import { apiGet, apiUrl, type Query } from "../link/http";
import { oneAtATime } from "../link/pacing";
import { notify } from "../ui/notices";
import { counted } from "../ui/words";

export interface Parcel {
  file: File;
  /** With the folders that it is to be in. */
  name: string;
}

/** One file, or several that must keep their names. Each further attempt gives them another folder. */
export type Bundle = (attempt?: number) => readonly Parcel[];

/** A file, and its path in the show's folder. */
type Arrival = [File, string];

/** Files that were given together. */
export class Transfer {
  readonly sentBytes = signal(0);
  readonly title: string;
  readonly bytes: number;
  private readonly stop = new AbortController();

  constructor(private readonly bundles: readonly Bundle[]) {
    const parcels = bundles.flatMap((bundle) => bundle());
    this.title = parcels.length > 1 ? counted(parcels.length, "file") : (parcels[0]?.name ?? "");
    this.bytes = bytesOf(parcels);
  }

  /** The files that have already arrived stay. */
  cancel(): void {
    this.stop.abort();
    this.unlist();
  }

  /** Gives those that arrived, or none if it was cancelled. Each failure is shown. */
  async send(): Promise<Arrival[]> {
    const arrivals: Arrival[] = [];
    for (const bundle of this.bundles) {
      const parcels = bundle();
      const before = this.sentBytes.peek();
      try {
        let arrived;
        for (let attempt = 0; !arrived; attempt++) arrived = await this.sendAll(bundle(attempt), before);
        arrivals.push(...arrived);
      } catch (failure) {
        if (this.stop.signal.aborted) return [];
        notify(`${parcels[0]?.name} was not imported: ${(failure as Error).message}`, "error");
      }
      this.sentBytes.value = before + bytesOf(parcels);
    }
    this.unlist();
    return arrivals;
  }

  /** Gives nothing if they are several, and another file has one of their names. */
  private async sendAll(parcels: readonly Parcel[], sentBefore: number): Promise<Arrival[] | undefined> {
    const arrivals: Arrival[] = [];
    await apiGet("editor/upload-plan", { name: parcels[0]?.name, bytes: bytesOf(parcels) }, this.stop.signal);
    let sent = sentBefore;
    for (const { file, name } of parcels) {
      const query = { name, exact: parcels.length > 1 ? "" : undefined };
      const path = await post(file, query, this.stop.signal, (bytes) => (this.sentBytes.value = sent + bytes));
      if (!path) return undefined;
      arrivals.push([file, path]);
      sent += file.size;
    }
    return arrivals;
  }

  private unlist(): void {
    transfers.value = transfers.peek().filter((each) => each !== this);
  }
}

export const transfers = signal<readonly Transfer[]>([]);

const inTurn = oneAtATime();

export function sendBundles(bundles: readonly Bundle[]): Promise<Arrival[]> {
  const transfer = new Transfer(bundles);
  transfers.value = [...transfers.peek(), transfer];
  return inTurn(() => transfer.send());
}

export function bytesOf(parcels: readonly Parcel[]): number {
  return parcels.reduce((sum, { file }) => sum + file.size, 0);
}

// Not with fetch, which tells nothing of its progress.
function post(
  file: File,
  query: Query,
  stop: AbortSignal,
  progress: (bytes: number) => unknown,
): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    stop.throwIfAborted();
    const request = new XMLHttpRequest();
    const abort = (): void => request.abort();
    stop.addEventListener("abort", abort);
    request.open("POST", apiUrl("editor/upload", query));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => progress(loaded);
    request.onloadend = () => {
      stop.removeEventListener("abort", abort);
      const { path, error } = (request.response ?? {}) as { path?: string; error?: string };
      if (path || request.status === 409) resolve(path);
      else reject(new Error(error ?? "it could not be read, or the connection broke"));
    };
    request.send(file);
  });
}

addEventListener("beforeunload", (event) => transfers.peek().length && event.preventDefault());
