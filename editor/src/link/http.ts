// The HTTP API, with the token that the page was opened with.
import type { Json } from "./json";

export type Query = Readonly<Record<string, string | number | undefined>>;

const token = new URLSearchParams(location.search).get("token") ?? undefined;

/** `route` is what follows /api/. Put ids in the query, since a browser rewrites one such as `..` in a path. */
export function apiUrl(route: string, query: Query = {}): string {
  const url = new URL(`/api/${route}`, location.href);
  for (const [name, value] of Object.entries({ ...query, token })) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url.href;
}

/** Rejects with the server's reason, unless the reply is a success. */
export async function apiFetch(route: string, query?: Query, how?: RequestInit): Promise<Response> {
  const reply = await fetch(apiUrl(route, query), how);
  if (reply.ok) return reply;
  const body = (await reply.json().catch(() => ({}))) as { error?: string };
  throw new Error(body.error ?? `the server answered ${reply.status}`);
}

export async function apiGet<T>(route: string, query?: Query, signal?: AbortSignal): Promise<T> {
  return (await (await apiFetch(route, query, { signal })).json()) as T;
}

export async function apiPost<T>(route: string, body: Json = {}, query?: Query): Promise<T> {
  return (await (await apiFetch(route, query, { method: "POST", body: JSON.stringify(body) })).json()) as T;
}

/** Has the browser download it, as a file of that name. */
export async function saveReply(reply: Response, name: string): Promise<void> {
  const href = URL.createObjectURL(await reply.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
