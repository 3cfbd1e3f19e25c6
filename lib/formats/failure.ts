import type * as z from "zod";
import type { failureSchema } from "./schema.ts";

export type Failure = z.infer<typeof failureSchema>;

export function atLine(line: number | undefined, message: string): string {
  return line === undefined ? message : `Line ${line}: ${message}`;
}

export function failure(message: string, line?: number): Failure {
  return { ok: false, error: atLine(line, message), line };
}

/** What `importCatalog` and `importWorkspace` reject with. */
export class FormatError extends Error {
  override readonly name = "FormatError";
  readonly line: number | undefined;

  constructor({ error, line }: Failure) {
    super(error);
    this.line = line;
  }

  toFailure(): Failure {
    return { ok: false, error: this.message, line: this.line };
  }
}

export function orThrow<Success extends { ok: true }>(outcome: Success | Failure): Success {
  if (!outcome.ok) throw new FormatError(outcome);
  return outcome;
}
