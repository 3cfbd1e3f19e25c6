import { EnvHttpProxyAgent, fetch } from "undici";
import { causesOf } from "../../dialects/failure.ts";

export type DownloadSource = {
  url: URL;
  /** `fetch` drops it when a redirect leaves the origin. */
  authorization?: string;
  /** How to name another source, for a message about this one. */
  advice: string;
};

/** Node's own `fetch` ignores `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. */
export async function request(
  source: DownloadSource,
  signal: AbortSignal,
  headers: Record<string, string> = {},
) {
  // The agent prints a warning, which only those who need it should see.
  const hasProxy = Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name));
  const response = await fetch(source.url, {
    headers: { ...headers, ...(source.authorization && { authorization: source.authorization }) },
    dispatcher: hasProxy ? new EnvHttpProxyAgent({ pipelining: 0 }) : undefined,
    signal,
  });
  if (response.ok) return response;
  await response.body?.cancel();
  throw failureAt(source, `answered with status ${response.status}`);
}

/** A fault of the network, which `fetch` reports as a TypeError, in words. Any other error stays as it is. */
export function explained(source: DownloadSource, error: unknown): unknown {
  if (!(error instanceof TypeError)) return error;
  const { code } = ([...causesOf(error)].at(-1) ?? {}) as NodeJS.ErrnoException;
  return failureAt(source, `could not be reached, or broke off${code ? ` (${code})` : ""}`);
}

export function failureAt({ url, advice }: DownloadSource, what: string): Error {
  return new Error(`${url.origin}${url.pathname} ${what}. ${advice}`);
}
