import * as z from "zod";
import { LIMITS } from "../base/limits.ts";
import { namedList, ruleSchema } from "../validator/schema.ts";
import { ruleOutcomeSchema, testCallSchema } from "../workspace/schema.ts";

export const ruleTrialRequestSchema = z.object({
  rules: namedList(ruleSchema, LIMITS.rules, "rule").optional().describe("In place of the workspace's own."),
  calls: z.array(testCallSchema).max(LIMITS.ruleTests),
  explain: z.boolean().optional().describe("Also say what each rule made of each call."),
});

const findingSchema = ruleSchema.pick({ name: true, action: true }).extend({
  result: z.enum(["matches", "passes", "fails-closed"]),
  error: z.string().optional().describe("Why the condition could not be evaluated."),
  parts: z.array(z.object({ text: z.string(), value: z.string() })).describe("The values that it read."),
});

const ruleTrialSchema = ruleOutcomeSchema.extend({
  feedback: z.string().optional().describe("The gate's text for a call that does not run."),
  repairs: z.array(z.string()).describe("What was repaired before the rules read the call."),
  findings: z.array(findingSchema).describe("With `explain`, one for each rule that covers the tool."),
});

export const ruleTrialsSchema = z.object({ trials: z.array(ruleTrialSchema) });

export type RuleTrialRequest = z.infer<typeof ruleTrialRequestSchema>;
export type RuleFinding = z.infer<typeof findingSchema>;
export type RuleTrial = z.infer<typeof ruleTrialSchema>;
