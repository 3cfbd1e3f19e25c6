import { stringifyExact } from "../../base/json/exact.ts";
import { clip } from "../../base/text.ts";
import { answerTo, successOf } from "../../events/attempts.ts";
import type { Step } from "../../events/timeline.ts";
import type { CodeAttempt } from "./attempt.ts";
import type { CodeFinding } from "./events.ts";
import { FINDINGS, type FindingCode } from "./vocabulary.ts";

const QUOTED_OUTPUT = 4_000;
const QUOTED_RESULT = 500;

const ADVICE: Partial<Record<FindingCode, string>> = {
  prose: "Do not explain. Write code that sets _result, even for an answer that needs no tool.",
  "cut-off": "Write shorter code.",
  "syntax-error": "Correct the syntax. Tool calls are synchronous and take no await.",
  "blocked-import": "Do without it: only the tools in ./servers reach the outside.",
  "blocked-call": "Do without it. To import by name, use importlib.",
  exception: "Mend the cause of the exception.",
  timeout: "Make sure that every loop ends, and do less work.",
  "call-limit": "Make fewer calls.",
  crash: "Use only the standard library and the tools in ./servers.",
  "result-missing": "Assign the answer to _result at the top level, on every path.",
  "result-none": "Assign the answer itself to _result.",
  "result-printed": "Do NOT use print() for the answer. Use _result = ...",
  "result-local": "Return the value from the function, and assign it to _result at the top level.",
  "result-unreadable": "Assign a str or a dict to _result.",
};

/** What the model is told of a failed attempt: each error with its remedy, and what has happened already. */
export function feedbackFor(step: Step, attempt: CodeAttempt, shown: (name: string) => string): string {
  const errors = attempt.finished?.findings.filter(({ code }) => FINDINGS[code].isError) ?? [];
  const describe = ({ code, line, message }: CodeFinding): string => {
    const heading = `${FINDINGS[code].label}${line ? ` (line ${line})` : ""}`;
    const call = code === "tool-error" && step.attempts.findLast((each) => answerTo(each)?.isError)?.proposed;
    const body = call ? `${shown(call.name)} raised ToolError:\n${message}` : message;
    return [`${heading}: ${body}`, ADVICE[code]].filter(Boolean).join("\n");
  };
  const done = step.attempts.flatMap((each) => {
    const success = successOf(each);
    const result = clip(stringifyExact(success?.result ?? null), QUOTED_RESULT);
    return success ? `  • ${shown(success.name)} returned ${result}` : [];
  });
  return [
    ...errors.map(describe),
    ...attempt.imports.map(({ feedback }) => feedback),
    attempt.stdout.trim() && `It printed:\n${clip(attempt.stdout.trimEnd(), QUOTED_OUTPUT)}`,
    done.length > 0 && `These calls have run. Do not repeat one that changes something:\n${done.join("\n")}`,
    "Send the whole code again, corrected. No variable is kept.",
  ]
    .filter(Boolean)
    .join("\n\n");
}
