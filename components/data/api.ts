import type { ErrorReply } from "@/lib/contract/replies.ts";

class RequestError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof RequestError && error.code === code;
}

type Method = "GET" | "POST" | "PATCH" | "PUT" | "DELETE";

/**
 * Calls the app's API. A body is sent as JSON, except that an `ArrayBuffer` is sent raw. It rejects with a
 * `RequestError` whose message can be shown as it is.
 */
export async function api<Reply>(
  method: Method,
  path: string,
  body?: unknown,
  signal?: AbortSignal,
  headers?: Record<string, string>,
): Promise<Reply> {
  const response = await fetch(`/api${path}`, {
    method,
    signal,
    ...encode(body, headers),
  }).catch((error: unknown) => {
    if (signal?.aborted) throw error;
    throw new RequestError(
      "offline",
      "The Toolgate server does not answer. Check that it is running, and try again.",
    );
  });
  if (response.ok) return response.json();

  const reply: Partial<ErrorReply> = await response.json().catch(() => ({}));
  const { code, message } = reply.error ?? {
    code: "internal",
    message: `The server answered with status ${response.status}.`,
  };
  if (code === "unauthorized" && location.pathname !== "/sign-in") {
    location.assign(`/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`);
  }
  throw new RequestError(code, message);
}

function encode(body: unknown, headers?: Record<string, string>): RequestInit {
  if (body === undefined || body instanceof ArrayBuffer) return { body, headers };
  return { headers: { ...headers, "content-type": "application/json" }, body: JSON.stringify(body) };
}
