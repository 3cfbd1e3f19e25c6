import { ERRORS, type ErrorCode } from "../contract/errors.ts";
import type { ErrorReply } from "../contract/replies.ts";
import { isUnavailable } from "../store/unavailable.ts";

/** A refusal that the caller is told about. Any other error is a bug, and becomes a 500. */
export class ApiError extends Error {
  override readonly name = "ApiError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }

  /** `besides` goes into the body, next to `error`. */
  toResponse(besides?: object): Response {
    const reply: ErrorReply = { error: { code: this.code, message: this.message }, ...besides };
    const headers = this.code === "unauthorized" ? { "www-authenticate": "Bearer" } : undefined;
    return Response.json(reply, { status: ERRORS[this.code][0], headers });
  }
}

export const INTERNAL_ERROR = new ApiError("internal", "The server met an error. Its log has the details.");
export const UNAVAILABLE = new ApiError("unavailable", "The database does not answer. Try again.");

/** By name, because each route's bundle may have its own copy of the class. */
export function isApiError(error: unknown): error is ApiError {
  return error instanceof Error && error.name === "ApiError";
}

/** What the caller is told of an error. `onBug` gets one that nobody foresaw. */
export function asApiError(error: unknown, onBug: () => void): ApiError {
  if (isApiError(error)) return error;
  if (isUnavailable(error)) return UNAVAILABLE;
  onBug();
  return INTERNAL_ERROR;
}

export function invalidRequest(message: string): never {
  throw new ApiError("invalid-request", message);
}

export function notFound(what: string, id: string): never {
  throw new ApiError("not-found", `There is no ${what} '${id.slice(0, 100)}'.`);
}
