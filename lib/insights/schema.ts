import * as z from "zod";
import { GATES } from "../validator/vocabulary.ts";
import { editSchema } from "../workspace/edits.ts";
import { MARKS, OUTCOME_NAMES, OUTCOMES, type Outcome, RESULTS, SOURCES } from "./vocabulary.ts";

const byOutcome = OUTCOME_NAMES.map((outcome) => [outcome, z.int().describe(`${OUTCOMES[outcome]}.`)]);

const countsSchema = z.object({
  calls: z.int(),
  ...(Object.fromEntries(byOutcome) as Record<Outcome, z.ZodInt>),
});

/** A call as lists show it. Long texts are shortened. */
export const callSummarySchema = z.object({
  callId: z.string().describe("The log's own id. It may be empty, or come again."),
  at: z.number().nullable(),
  model: z.string(),
  tool: z.string(),
  arguments: z.string(),
  result: z.enum(RESULTS),
  error: z.string().optional().describe("What the tool answered, if that is an error."),
  repair: z.string().optional().describe("What is repaired, if it is accepted."),
  rejection: z
    .object({ gate: z.enum(GATES), code: z.string(), rule: z.string().optional(), feedback: z.string() })
    .optional(),
});

/** The calls that went wrong with one tool, at one parameter, in one way. */
export const problemSchema = countsSchema.extend({
  id: z.string(),
  tool: z.string(),
  parameter: z.string().nullable().describe("The one that the gate or the error names."),
  gate: z.enum(GATES).nullable().describe("`null` for a tool's error."),
  kind: z.string().describe("A gate's code, or an error's text without its variable parts."),
  rule: z.string().optional(),
  suspect: z
    .object({ parameter: z.string(), share: z.number(), shareOfOthers: z.number() })
    .optional()
    .describe(
      "Where none is named, a parameter that these calls pass far more often than the tool's others.",
    ),
  example: callSummarySchema.optional(),
});

export const insightsSchema = z.object({
  conversations: z.int(),
  ...countsSchema.shape,
  sources: z.array(countsSchema.extend({ source: z.enum(SOURCES) })),
  models: z
    .array(countsSchema.extend({ model: z.string() }))
    .describe("The one that fails most comes first."),
  tools: z
    .array(countsSchema.extend({ tool: z.string() }))
    .describe("The one with most failures comes first."),
  parameters: z
    .array(
      countsSchema.extend({
        parameter: z.string(),
        blamed: z.int().describe("How many of them have a problem that names it."),
        excess: z
          .int()
          .describe(
            "How many more of them went wrong than would at the rate of the same tools' other calls.",
          ),
      }),
    )
    .describe("The calls that pass each. The highest sum of `blamed` and `excess` comes first."),
  period: z.enum(["hour", "day", "week", "month"]),
  periods: z
    .array(countsSchema.extend({ from: z.number(), to: z.number() }))
    .describe("In UTC, oldest first. Those without a call are left out, as are calls without a time."),
  problems: z.array(problemSchema).describe("The largest comes first."),
});

/** A change that a log supports. Its figures come from conversations that it was not mined from. */
export const proposalSchema = z.object({
  id: z.string(),
  kind: z.enum(["alias", "reference", "choices", "rule"]),
  /** What it changes, as a sentence with code in backticks. */
  title: z.string(),
  /** The ids of the problems whose calls it would have stopped or mended, the one with most first. */
  problems: z.array(z.string()),
  edits: z.array(editSchema),
  /** What it changes among the calls that it was tried on. */
  trial: z.object({
    calls: z.int(),
    failed: z.int(),
    caught: z.int(),
    blocked: z.int(),
    worked: z.int(),
    repaired: z.int(),
  }),
});

export const storedCallSchema = callSummarySchema.extend({
  id: z.string(),
  source: z.enum(SOURCES),
  problem: z.string().nullable(),
  recovered: z.boolean(),
  repeated: z.boolean(),
  mark: z.enum(MARKS).nullable(),
});

export type Counts = z.infer<typeof countsSchema>;
export type CallSummary = z.infer<typeof callSummarySchema>;
export type Problem = z.infer<typeof problemSchema>;
export type Insights = z.infer<typeof insightsSchema>;
export type Proposal = z.infer<typeof proposalSchema>;
export type StoredCall = z.infer<typeof storedCallSchema>;
