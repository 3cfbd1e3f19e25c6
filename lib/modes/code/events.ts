import * as z from "zod";
import { event, step } from "../../events/define.ts";
import { rankingSchema, rejectedSchema } from "../../validator/schema.ts";
import { CODE_LIMITS, FINDINGS, type FindingCode } from "./vocabulary.ts";

const findingSchema = z.object({
  code: z.enum(Object.keys(FINDINGS) as FindingCode[]),
  message: z.string().max(10_000),
  line: z.int().min(0).optional(),
  /** The dotted path of an import that does not exist. */
  imported: z.string().max(2_000).optional(),
});

export const outputSchema = z.object({
  stream: z.enum(["stdout", "stderr"]),
  text: z
    .string()
    .min(1)
    .max(2 * CODE_LIMITS.output),
});

/** What came of an attempt's code. */
export const reportSchema = z
  .object({
    findings: z.array(findingSchema).max(30),
    result: z
      .object({ format: z.enum(["text", "json"]), text: z.string().max(2 * CODE_LIMITS.result) })
      .optional(),
  })
  .refine(
    ({ findings, result }) => findings.some(({ code }) => FINDINGS[code].isError) === (result === undefined),
    "A report holds either a result or an error",
  );

export const codeEvents = [
  event("code-requested", { step, code: z.string() }),
  /** One page has taken the code. No other can, and it is never handed out again. */
  event("code-claimed", { step, claim: z.string() }),
  /** It is that page's turn: to ask for a tool, or to report. */
  event("code-awaited", { step }),
  event("code-output", { step, ...outputSchema.shape }),
  event("code-finished", { step, ...reportSchema.shape }),
  event("import-rejected", {
    step,
    name: z.string(),
    ...rejectedSchema.omit({ ok: true }).shape,
    ranking: rankingSchema.optional(),
  }),
  /** A question about the tools got no answer from code, so the catalog gives it. */
  event("code-fallback", { why: z.string(), listing: z.string() }),
] as const;

export type CodeFinding = z.infer<typeof findingSchema>;
export type Output = z.infer<typeof outputSchema>;
export type Report = z.infer<typeof reportSchema>;

declare module "../../events/schema.ts" {
  interface ModeEvents {
    code: z.infer<(typeof codeEvents)[number]>;
  }
}
