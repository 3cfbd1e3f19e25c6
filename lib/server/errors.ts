import type { ErrorReply } from "../api/replies.ts";

const STATUSES = {
  "invalid-json": 400,
  "invalid-request": 400,
  unauthorized: 401,
  "forbidden-host": 403,
  "forbidden-origin": 403,
  "forbidden-upstream": 403,
  "not-found": 404,
  "conversation-busy": 409,
  "edit-conflict": 409,
  "key-required": 409,
  "name-taken": 409,
  "not-configured": 409,
  "not-waiting": 409,
  "token-required": 409,
  unconfirmed: 409,
  "too-large": 413,
  internal: 500,
  "upstream-error": 502,
} as const;

export type ErrorCode = keyof typeof STATUSES;

/** A refusal that the caller is told about. Any other error is a bug, and becomes a 500. */
export class ApiError extends Error {
  override readonly name = "ApiError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }

  toResponse(): Response {
    const reply: ErrorReply = { error: { code: this.code, message: this.message } };
    return Response.json(reply, { status: STATUSES[this.code] });
  }
}

/** By name, because each route's bundle may have its own copy of the class. */
export function isApiError(error: unknown): error is ApiError {
  return error instanceof Error && error.name === "ApiError";
}

export function notFound(what: string, id: string): never {
  throw new ApiError("not-found", `There is no ${what} '${id.slice(0, 100)}'.`);
}
