import * as z from "zod";
import { LIMITS } from "../validator/limits.ts";
import { namedList } from "../validator/schema.ts";
import { filesSchema, workspaceNameSchema, workspaceRuleSchema, workspaceToolSchema } from "./schema.ts";

const rules = namedList(workspaceRuleSchema, LIMITS.rules, "rule");

/**
 * One change to a workspace. An edit names only what it changes, so edits from two tabs add up. Where they
 * could collide, `base` is what the editor started from, and the edit is refused if that has since changed.
 */
export const editSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("set-details"),
    name: workspaceNameSchema.optional(),
    instructions: z.string().optional(),
    files: filesSchema.optional(),
  }),
  /** Adds a tool, or with `base` replaces one. A new name is carried into the rules and prerequisites. */
  z.object({ type: z.literal("put-tool"), tool: workspaceToolSchema, base: workspaceToolSchema.optional() }),
  z.object({ type: z.literal("remove-tools"), names: z.array(z.string()) }),
  z.object({ type: z.literal("set-intents"), intents: rules, base: rules.optional() }),
  /** A JSON merge patch: `null` returns a setting to its default. */
  z.object({ type: z.literal("patch-policy"), patch: z.record(z.string(), z.unknown()) }),
]);

export type Edit = z.infer<typeof editSchema>;
