import { type LooseFailure, type LooseValue, readLoose, SLIPS } from "../../../base/json/loose.ts";
import { findExcess } from "../../../base/json/measure.ts";
import { isJsonObject, isSame, type JsonObject } from "../../../base/json/value.ts";
import { LIMITS } from "../../../base/limits.ts";
import { describeValue } from "../../../validator/arguments/describe.ts";
import type { WorkflowProblem } from "./schema.ts";

type ParsedWorkflow =
  { ok: true; value: JsonObject; repairs: string[] } | { ok: false; problem: WorkflowProblem };

/** Room for the workflow around arguments that are nested to the limit. */
const DEPTH = LIMITS.nesting + 4;
const SHAPE = "a JSON object with the lists 'triggers' and 'actions'";
const TOO_LARGE = "it is larger than 20 MB";
const LIST_KEY = /\b(?:triggers|actions)["']?\s*:/;

/** Takes a workflow as a value, or finds it in a model's reply. Nothing is ever completed or guessed. */
export function readWorkflow(input: unknown): ParsedWorkflow {
  if (typeof input === "string")
    return input.length > LIMITS.requestBytes ? refuse(TOO_LARGE) : findIn(input);
  if (input === undefined) return refuse(`expected ${SHAPE}, got nothing`);
  return accept(input, []);
}

export function malformed(cause: string, node?: number): WorkflowProblem {
  return { stage: "parse", code: "malformed-workflow", node, message: `Invalid workflow: ${cause}.` };
}

function refuse(cause: string): ParsedWorkflow {
  return { ok: false, problem: malformed(cause) };
}

function workflowIn(value: unknown): JsonObject | undefined {
  const candidates = isJsonObject(value) ? [value, value.workflow] : [];
  return candidates
    .filter(isJsonObject)
    .find(({ triggers, actions }) => (triggers ?? actions ?? null) !== null);
}

function accept(input: unknown, repairs: string[]): ParsedWorkflow {
  const excess = findExcess(input, LIMITS.requestBytes, DEPTH);
  if (excess === "too-large") return refuse(TOO_LARGE);
  if (excess === "too-deep") return refuse(`it is nested more than ${LIMITS.nesting} levels deep`);
  if (excess) return refuse("it holds a value that is not JSON");
  const value = workflowIn(input);
  if (!value) {
    return refuse(`expected ${SHAPE}, got ${isJsonObject(input) ? "neither list" : describeValue(input)}`);
  }
  if (value !== input) repairs.push("Took the workflow out of its wrapper");
  return { ok: true, value, repairs };
}

/** Tries each opening brace in turn, so that fences and prose need no rules of their own. */
function findIn(text: string): ParsedWorkflow {
  let found: LooseValue | undefined;
  let firstFailure: LooseFailure | undefined;
  for (let at = text.indexOf("{"); at >= 0; ) {
    const read = readLoose(text, at, DEPTH);
    if (read.ok && workflowIn(read.value)) {
      if (found && !isSame(found.value, read.value))
        return refuse("the text holds several different workflows; send one");
      found = read;
    } else if (!read.ok) {
      if (LIST_KEY.test(text.slice(at, read.at))) return unreadable(read, text);
      if (/^\{\s*(?:["']|$)/.test(text.slice(at, at + 80))) firstFailure ??= read;
    }
    at = text.indexOf("{", read.ok ? read.end : Math.max(at + 1, read.at));
  }
  if (!found)
    return firstFailure ? unreadable(firstFailure, text) : refuse(`expected ${SHAPE}, and found none`);

  const repairs = [...found.slips].map((slip) => SLIPS[slip]);
  return accept(found.value, repairs);
}

function unreadable({ reason, message, at }: LooseFailure, text: string): ParsedWorkflow {
  // A closing fence where a value should go on is the end of the text too.
  if (reason === "truncated" || /^```\s*$/.test(text.slice(at))) {
    const problem = malformed("the JSON is cut off before its end; send the whole workflow");
    return { ok: false, problem: { ...problem, code: "truncated-workflow" } };
  }
  const line = text.slice(0, at).split("\n").length;
  return refuse(
    `it is not valid JSON: ${message}, in line ${line} at ${JSON.stringify(text.slice(at, at + 20))}`,
  );
}
