import { createHash, timingSafeEqual } from "node:crypto";
import { isLoopback } from "../base/loopback.ts";
import { ApiError } from "./errors.ts";
import type { Settings } from "./settings.ts";

/** For a client whose `Authorization` header already carries a model's key. */
export const TOKEN_HEADER = "X-Toolgate-Token";
/** Where Anthropic's clients put their key. */
export const KEY_HEADER = "x-api-key";

/** Refuses a request for another site's name (DNS rebinding), or made by another site's page. */
export function refuseForeign(headers: Headers, { allowedHosts }: Settings): ApiError | undefined {
  const host = parseUrl(`http://${headers.get("host")}`);
  const isListed = (url: URL): boolean =>
    allowedHosts.includes(url.hostname) || allowedHosts.includes(url.host);
  if (!host || !(isLoopback(host.hostname) || isListed(host))) {
    return new ApiError("forbidden-host", "This host name is not allowed. Add it to TOOLGATE_ALLOWED_HOSTS.");
  }
  if (!headers.has("origin")) return undefined;
  const origin = parseUrl(headers.get("origin") ?? "");
  // Behind a reverse proxy, the page's address may be a listed name while Host is the inner one.
  if (origin && (origin.host === host.host || allowedHosts.includes(origin.host))) return undefined;
  return new ApiError("forbidden-origin", "Requests from other sites' pages are not allowed.");
}

export function bearerIn(authorization?: string | null): string | undefined {
  return /^Bearer +(\S.*)$/i.exec(authorization ?? "")?.[1];
}

/** Whether this is the server's own token, which must never be passed upstream. */
export function isOwnToken(value: string | undefined, { token }: Settings): boolean {
  return token !== undefined && isSecret(value, token);
}

/** A shared server connects only to addresses at or under one that its operator has named. */
export function requireAllowedUpstream(address: string, settings: Settings, configured: string[] = []): void {
  if (!settings.token) return;
  const wanted = withSlash(new URL(address));
  const listed = [...settings.allowedUpstreams, ...configured].flatMap((entry) => parseUrl(entry) ?? []);
  if (listed.some((url) => wanted.startsWith(withSlash(url)))) return;
  const message = `This server is shared, and may not connect to ${address}. Its operator can add that address to TOOLGATE_ALLOWED_UPSTREAMS.`;
  throw new ApiError("forbidden-upstream", message);
}

/** An entry that can match nothing would only show later, as a refusal of what the operator has allowed. */
export function requireUsableLists({ allowedHosts, allowedUpstreams }: Settings): void {
  const host = allowedHosts.find((entry) => /[/*@]/.test(entry) || !parseUrl(`http://${entry}`));
  if (host) {
    throw new Error(
      `TOOLGATE_ALLOWED_HOSTS has '${host}'. Give names with no scheme or wildcard, such as example.com or example.com:8080.`,
    );
  }
  const upstream = allowedUpstreams.find((entry) => !/^https?:\/\/[^*]+$/i.test(entry) || !parseUrl(entry));
  if (upstream) {
    throw new Error(
      `TOOLGATE_ALLOWED_UPSTREAMS has '${upstream}'. Give addresses with a scheme and no wildcard, such as http://example.com:11434/v1.`,
    );
  }
}

function withSlash({ origin, pathname }: URL): string {
  return origin + (pathname.endsWith("/") ? pathname : `${pathname}/`);
}

function isSecret(given: string | undefined, secret: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return given !== undefined && timingSafeEqual(digest(given), digest(secret));
}

function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}
