import type { JsonObject } from "../base/json/value.ts";
import type { HttpProblem } from "./dialect.ts";

/** An error as both of OpenAI's dialects have it. */
export function openAiError({ status, code, message }: HttpProblem): JsonObject {
  return {
    error: { code, message, type: status >= 500 ? "server_error" : "invalid_request_error", param: null },
  };
}
