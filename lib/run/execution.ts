import type { Toolbox } from "../agent/toolbox.ts";
import { stringifyExact } from "../base/json/exact.ts";
import { asText } from "../base/json/value.ts";
import { clip } from "../base/text.ts";
import { NO_SUCH_TOOL } from "../events/attempts.ts";
import { type OutcomeEvent, outcomeEvent } from "../events/outcome.ts";
import type { executeTool } from "../tools/execute.ts";
import type { ToolOutcome } from "../tools/outcome.ts";
import type { Accepted } from "../validator/index.ts";
import { renderTemplate } from "../validator/templates.ts";
import type { Files } from "../workspace/schema.ts";

type Surroundings = { toolbox: Toolbox; files: Files; signal: AbortSignal; execute: typeof executeTool };

const QUOTED_ARGUMENTS_LENGTH = 4000;

/** Runs an accepted call within the policy's time limit. It rejects only when the run itself is stopped. */
export async function executeCall(
  callId: string,
  call: Accepted["call"],
  around: Surroundings,
): Promise<OutcomeEvent> {
  const { toolbox, signal } = around;
  const { toolTimeoutMs, templates } = toolbox.validator.policy;
  const deadline = new AbortController();
  const abort = (): void => deadline.abort();
  const timer = setTimeout(abort, toolTimeoutMs);
  signal.addEventListener("abort", abort);
  let outcome: ToolOutcome;
  try {
    signal.throwIfAborted();
    // The race is for a tool that pays no heed to its signal.
    outcome = await Promise.race([
      abortOf(deadline.signal),
      attempt(call, { ...around, signal: deadline.signal }),
    ]);
  } catch (error) {
    if (signal.aborted || !deadline.signal.aborted) throw error;
    const mocked = toolbox.byName.get(call.name)?.behavior?.type === "mock";
    outcome = { ok: false, error: `timed out after ${toolTimeoutMs} ms`, mocked };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }

  const { name } = call;
  const { mocked } = outcome;
  if (outcome.ok) {
    const { result = null, written } = outcome;
    // A built-in reports its own failures, and a file that it has read may well open with "Error".
    const isError = toolbox.byName.get(name)?.behavior?.type === "builtin" ? false : undefined;
    const hasFailed =
      !written && toolbox.validator.interpreter.isError({ text: asText(result), value: result, isError });
    return outcomeEvent({ callId, name, result, mocked, written }, hasFailed);
  }
  const { error } = outcome;
  const quoted = clip(spacedJson(call.arguments), QUOTED_ARGUMENTS_LENGTH);
  const feedback = renderTemplate(templates, "failed", {
    name: toolbox.shown(name),
    error,
    arguments: quoted,
  });
  return { type: "tool-failed", callId, name, error, feedback, mocked, timedOut: deadline.signal.aborted };
}

async function attempt(
  call: Accepted["call"],
  { toolbox, files, signal, execute }: Surroundings,
): Promise<ToolOutcome> {
  const tool = toolbox.byName.get(call.name);

  if (!tool) return { ok: false, error: NO_SUCH_TOOL, mocked: false };
  return execute(tool, call.arguments, { files, signal });
}

function abortOf(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}

/** JSON on one line, with a space after each colon and comma: `{"path": "a.txt", "line": 3}`. */
function spacedJson(value: unknown): string {
  return stringifyExact(value, "\t")
    .replace(/,\n\t*/g, ", ")
    .replace(/\n\t*/g, "");
}
