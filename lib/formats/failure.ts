import type * as z from "zod";
import { describeProblems } from "../base/describe-problems.ts";
import type { failureSchema } from "./schema.ts";
import type { Document } from "./syntax/document.ts";

export type Failure = z.infer<typeof failureSchema>;

export function atLine(line: number | undefined, message: string): string {
  return line === undefined ? message : `Line ${line}: ${message}`;
}

export function failure(message: string, line?: number): Failure {
  return { ok: false, error: atLine(line, message), line };
}

/** Says that `subject`, such as "This workspace", does not fit its schema, on the line of the first problem. */
export function schemaFailure(subject: string, error: z.ZodError, lineOf: Document["lineOf"]): Failure {
  return failure(
    `${subject} is not valid. ${describeProblems(error)}`,
    lineOf(error.issues[0]?.path.map(String) ?? []),
  );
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

export function refuse(message: string, line?: number): never {
  throw new FormatError(failure(message, line));
}

export function orThrow<Success extends { ok: true }>(outcome: Success | Failure): Success {
  if (!outcome.ok) throw new FormatError(outcome);
  return outcome;
}

/** Runs a reader that may `refuse` or `orThrow` at any depth, and gives its refusal as a value. */
export function catchFailure<Outcome>(read: () => Outcome): Outcome | Failure {
  try {
    return read();
  } catch (error) {
    if (error instanceof FormatError) return error.toFailure();
    throw error;
  }
}
