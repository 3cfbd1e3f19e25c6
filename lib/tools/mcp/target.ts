import { isJsonObject } from "../../base/json/value.ts";
import { secretsIn } from "./secrets.ts";

export type HttpTarget = { url: string; headers: Record<string, string> };
export type StdioTarget = { command: string; args: string[]; env: Record<string, string>; cwd?: string };

/** All that it takes to reach a server, secrets included. It is never stored, shown or logged. */
export type Target = HttpTarget | StdioTarget;

export type McpFailure = { ok: false; error: string; unauthorized?: boolean };
export type McpResult<Value> = { ok: true; value: Value } | McpFailure;

export function mcpFailure(error: string): McpFailure {
  return { ok: false, error };
}

/** Hiding anything shorter would garble ordinary text. */
const SHORTEST_SECRET = 4;

export type RedactValue = <Value>(value: Value) => Value;

/** Hides the target's secrets in a JSON value, since a server may echo them in an error or a result. */
export function redactorFor(target: Target, shortest = SHORTEST_SECRET): RedactValue {
  const found =
    "url" in target
      ? [...secretsIn(target.headers, [target.url]), new URL(target.url).search.slice(1)]
      : secretsIn(target.env, target.args);
  const secrets = found
    .filter((secret) => secret.length >= shortest)
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)])
    // The longest comes first, since one secret may begin with another.
    .sort((a, b) => b.length - a.length);
  const anySecret = new RegExp(
    secrets.map((secret) => secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"),
    "g",
  );
  const hide = (text: string): string => text.replace(anySecret, "[secret]");
  const redact = (value: unknown): unknown => {
    if (typeof value === "string") return hide(value);
    if (Array.isArray(value)) return value.map(redact);
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [hide(key), redact(member)]));
  };
  return (value) => (secrets.length === 0 ? value : (redact(value) as typeof value));
}
