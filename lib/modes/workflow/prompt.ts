// What a model is told in workflow mode. The simulated model reads these same texts back.

import { stringifyExact } from "../../base/json/exact.ts";
import { parseObject } from "../../simulation/faults/arguments.ts";
import type { Tool } from "../../validator/schema.ts";
import { fullName, type WorkflowTool, workflowTools } from "./check/names.ts";

const OPENING = "<available_tools>";
const CLOSING = "</available_tools>";
const MOST_ERRORS = 50;

export const VAGUE_FEEDBACK = "Validation Failed";
const REJECTED = "The workflow was rejected. Fix every error, and send the whole workflow again.";
const EARLIER = "Errors in your earlier attempts. Do not repeat them:";

const TASK = `Write a workflow that does what the user asks. Reply with one JSON object of this form:

{
  "triggers": [{ "id": "trigger", "toolkit_slug": "...", "trigger_slug": "..." }],
  "actions": [{ "id": "...", "toolkit_slug": "...", "action_name": "...", "arguments": {}, "depends_on": [] }]
}

- Use only the triggers and actions listed below, spelled exactly as they are there.
- "arguments" must fit the tool's "parameters". "{{id.field}}" stands for a field of an earlier step's output.
- "depends_on" holds the ids of the actions that must finish first, among them any that the tool "requires".
- Leave "triggers" empty for a workflow that is started by hand. If no tool fits, say so and leave both lists empty.`;

export function workflowPrompt(instructions: string, tools: readonly Tool[]): string {
  const lines = workflowTools(tools).map(({ kind, toolkit, slug, description, parameters, requires }) =>
    stringifyExact({
      toolkit_slug: toolkit,
      [kind === "trigger" ? "trigger_slug" : "action_name"]: slug,
      description,
      parameters,
      requires,
    }),
  );
  return [instructions.trim(), TASK, [OPENING, ...lines, CLOSING].join("\n")].filter(Boolean).join("\n\n");
}

export function toolsListedIn(prompt: string): WorkflowTool[] {
  const lines = prompt.split("\n");
  return lines.slice(lines.lastIndexOf(OPENING) + 1, lines.lastIndexOf(CLOSING)).map((line) => {
    const { toolkit_slug, trigger_slug, action_name, ...rest } = parseObject(line) ?? {};
    const slugs = { toolkit: String(toolkit_slug), slug: String(trigger_slug ?? action_name) };
    return { ...rest, ...slugs, name: fullName(slugs), kind: trigger_slug ? "trigger" : "action" };
  });
}

/** This attempt's errors, and after them those of earlier attempts that are not among them. */
export function workflowFeedback(errors: readonly string[], earlier: readonly string[]): string {
  const current = new Set(errors);
  const past = [...new Set(earlier)].filter((error) => !current.has(error));
  return [bulleted(REJECTED, errors), ...(past.length > 0 ? [bulleted(EARLIER, past)] : [])].join("\n\n");
}

function bulleted(heading: string, errors: readonly string[]): string {
  const more = errors.length > MOST_ERRORS ? [`... and ${errors.length - MOST_ERRORS} more`] : [];
  return [heading, ...errors.slice(0, MOST_ERRORS).map((error) => `- ${error}`), ...more].join("\n");
}

/** Reads `workflowFeedback` back: the last attempt's errors, or `undefined` for any other message. */
export function errorsListedIn(message: string): string[] | undefined {
  if (message === VAGUE_FEEDBACK) return [];
  if (!message.startsWith(REJECTED)) return undefined;
  return message.split(`\n\n${EARLIER}`)[0]?.split("\n- ").slice(1);
}
