import type { ZodError } from "zod";
import { describeProblems } from "../base/describe-problems.ts";

/** Thrown by `createValidator` for tools, rules or a policy that cannot be used. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";

  constructor(cause: ZodError) {
    super(`Invalid configuration: ${describeProblems(cause)}`, { cause });
  }
}
