import * as z from "zod";
import { LIMITS } from "../base/limits.ts";
import { intentRulesSchema, namedList, policySchema, ruleSchema } from "../validator/schema.ts";
import {
  filesSchema,
  intentTestSchema,
  ruleTestSchema,
  workspaceNameSchema,
  workspaceToolSchema,
} from "./schema.ts";

const tools = namedList(workspaceToolSchema, LIMITS.tools, "tool");
const tests = z.array(intentTestSchema);
const callRules = namedList(ruleSchema, LIMITS.rules, "rule");
const ruleTests = z.array(ruleTestSchema);
const file = z.object({ path: z.string(), text: z.string() });
const details = z
  .object({ name: workspaceNameSchema, instructions: z.string(), files: filesSchema })
  .partial();

/**
 * One change to a workspace. An edit names only what it changes, so edits from two tabs add up. Where they
 * could collide, `base` is what the editor started from, and the edit is refused if that has since changed.
 */
export const editSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("set-details"), ...details.shape, base: details.optional() }),
  /** Adds a tool, or with `base` replaces one. A new name is carried into the rules and prerequisites. */
  z.object({ type: z.literal("put-tool"), tool: workspaceToolSchema, base: workspaceToolSchema.optional() }),
  /** Adds each tool, or replaces the one of its name in place. */
  z.object({ type: z.literal("put-tools"), tools }),
  /** Replaces the whole catalog, and leaves the rules alone. */
  z.object({ type: z.literal("set-tools"), tools }),
  z.object({
    type: z.literal("update-tools"),
    names: z.array(z.string()),
    group: z.string().nullish(),
    needsApproval: z.boolean().optional(),
  }),
  z.object({ type: z.literal("remove-tools"), names: z.array(z.string()) }),
  /** Adds a virtual file, or with `base` replaces or moves one. */
  z.object({
    type: z.literal("put-file"),
    file: file.extend({ path: z.string().min(1) }),
    base: file.optional(),
  }),
  z.object({ type: z.literal("remove-file"), path: z.string() }),
  /** Replaces the intent rules. One that is gone takes its entry in `policy.intentThresholds` with it. */
  z.object({
    type: z.literal("set-intents"),
    intents: intentRulesSchema,
    base: intentRulesSchema.optional(),
  }),
  z.object({ type: z.literal("set-intent-tests"), tests, base: tests.optional() }),
  z.object({ type: z.literal("set-rules"), rules: callRules, base: callRules.optional() }),
  z.object({ type: z.literal("set-rule-tests"), tests: ruleTests, base: ruleTests.optional() }),
  /** Changes nothing, but refuses the edits sent with it unless the workspace is at this revision. */
  z.object({ type: z.literal("expect-revision"), revision: z.int() }),
  /** A JSON merge patch: `null` returns a setting to its default. With `base`, only the settings that it changes can conflict. */
  z.object({
    type: z.literal("patch-policy"),
    patch: z.record(z.string(), z.unknown()),
    base: policySchema.optional(),
  }),
]);

export type VirtualFile = z.infer<typeof file>;
export type Edit = z.infer<typeof editSchema>;
export type EditOf<Type extends Edit["type"]> = Extract<Edit, { type: Type }>;
