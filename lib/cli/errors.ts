import type { Failure } from "../formats/failure.ts";

export const EXIT = { fine: 0, findings: 1, unusable: 2 } as const;

/** A command line or an input that a command cannot work with. The message says what to change. */
export class CliError extends Error {
  override readonly name = "CliError";

  constructor(
    readonly code: "invalid-usage" | "invalid-input" | "not-found" | "too-large",
    message: string,
  ) {
    super(message);
  }
}

/** Returns a successful read. A failed one is thrown as a `CliError` that names the input. */
export function orRefuse<Success extends { ok: true }>(name: string, outcome: Success | Failure): Success {
  if (!outcome.ok) throw new CliError("invalid-input", `${name}: ${outcome.error}`);
  return outcome;
}
