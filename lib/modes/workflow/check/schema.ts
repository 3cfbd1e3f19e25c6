import * as z from "zod";
import { jsonObjectSchema, rankingSchema } from "../../../validator/schema.ts";

/** A trigger or an action, as it was written. */
const nodeSchema = z.object({
  kind: z.enum(["trigger", "action"]),
  /** Its `id`, or else its place, such as `actions[2]`. */
  id: z.string(),
  toolkit: z.string(),
  slug: z.string(),
  arguments: z.unknown().optional(),
  /** The indexes of the nodes that it waits for. */
  after: z.array(z.int()),
});

const findingSchema = z.object({
  /** The index of the node that it is about, unless it is about the whole. */
  node: z.int().optional(),
  message: z.string(),
});

const problemSchema = findingSchema.extend({
  stage: z.enum(["parse", "precheck", "validation"]),
  code: z.enum([
    "malformed-workflow",
    "truncated-workflow",
    "unknown-tool",
    "unknown-toolkit",
    "wrong-kind",
    "invalid-arguments",
    "duplicate-id",
    "unknown-dependency",
    "cyclic-dependency",
    "missing-prerequisite",
    "rule-violation",
  ]),
  /** For a broken call rule: `false` if its action is `abort`. */
  retryable: z.boolean().optional(),
  /** For an invented tool, the names that the message offers, and the best scores. */
  suggestions: z.array(z.string()).optional(),
  ranking: rankingSchema.optional(),
});

export const workflowReportSchema = z.object({
  ok: z.boolean(),
  /** The messages of the problems, each once. */
  errors: z.array(z.string()),
  problems: z.array(problemSchema),
  nodes: z.array(nodeSchema),
  repairs: z.array(findingSchema),
  warnings: z.array(findingSchema),
  /** When it is valid: the workflow to keep, which holds any repairs. */
  workflow: jsonObjectSchema.optional(),
});

export type WorkflowNode = z.infer<typeof nodeSchema>;
export type WorkflowFinding = z.infer<typeof findingSchema>;
export type WorkflowProblem = z.infer<typeof problemSchema>;
export type WorkflowReport = z.infer<typeof workflowReportSchema>;

type StepFields = { id?: string; arguments?: Record<string, unknown>; depends_on?: string[] };

type WorkflowTrigger = Omit<StepFields, "depends_on"> & { toolkit_slug: string } & (
    | { trigger_slug: string }
    | { composio_trigger_slug: string }
  );
type WorkflowAction = StepFields & { toolkit_slug: string; action_name: string };
export type Workflow = { triggers: WorkflowTrigger[]; actions: WorkflowAction[] };
