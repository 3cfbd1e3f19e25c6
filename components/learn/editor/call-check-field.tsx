import { capitalize, clip } from "@/lib/base/text.ts";
import type { EventOf } from "@/lib/events/schema.ts";
import { type CallTrial, meets } from "@/lib/lessons/checks.ts";
import type { CallOutcome } from "@/lib/lessons/schema.ts";
import { LESSON_LIMITS, VERDICTS } from "@/lib/lessons/vocabulary.ts";
import { Badge } from "../../ui/badge.tsx";
import { Select } from "../../ui/field.tsx";
import type { FormProps } from "./draft.ts";

function describe({ verdict, suggests }: CallOutcome): string {
  if (verdict === "held") return "held for approval";
  if (suggests === undefined) return verdict;
  return suggests ? `rejected, suggesting ${clip(suggests, 80)}` : "rejected, with no suggestion";
}

type Props = FormProps & {
  call: EventOf<"call-proposed">;
  number: number;
  tried: CallTrial[number] | undefined;
};

/** One recorded call: the verdict that it must get, and those that it gets. */
export function CallCheckField({ draft: { checks }, change, call, number, tried }: Props) {
  const { callId, name } = call;
  const expected = checks.find((check) => check.callId === callId)?.expect;
  const outcomes = [...VERDICTS.map((verdict) => ({ verdict })), tried?.start, tried?.solution, expected];
  const choices = new Map(
    outcomes.flatMap((each): [string, CallOutcome][] => (each ? [[describe(each), each]] : [])),
  );

  function choose(text: string): void {
    const expect = choices.get(text);
    const others = checks.filter((check) => check.callId !== callId);
    const goal = `Call ${number}, to \`${clip(name, 80)}\`, is ${text}`;
    const all = expect ? [...others, { goal, callId, expect }] : others;
    change({
      checks: all.sort((first, second) => first.goal.localeCompare(second.goal, "en", { numeric: true })),
    });
  }

  return (
    <li className="flex flex-col gap-2 rounded-xl border bg-surface p-3">
      <code className="line-clamp-3 text-xs wrap-anywhere">
        {number}. <b>{name}</b> {clip(call.arguments, 400)}
      </code>
      <Select
        aria-label={`The verdict that call ${number} must get`}
        disabled={!expected && checks.length >= LESSON_LIMITS.checks}
        value={expected ? describe(expected) : ""}
        onChange={({ target }) => choose(target.value)}
      >
        <option value="">Not checked</option>
        {[...choices.keys()].map((text) => (
          <option key={text} value={text}>
            Must be {text}
          </option>
        ))}
      </Select>
      <p className="flex flex-wrap gap-1.5 empty:hidden">
        {tried &&
          (["start", "solution"] as const).map((under) => (
            <Badge key={under} tone={!expected ? "neutral" : meets(tried[under], expected) ? "ok" : "bad"}>
              {capitalize(under)}: {describe(tried[under])}
            </Badge>
          ))}
      </p>
    </li>
  );
}
