import { digest } from "../base/digest.ts";
import type { IntentRule } from "../validator/schema.ts";
import type { Case, LabelledCase } from "./cases.ts";
import { examplesLeftOut } from "./left-out.ts";
import type { IntentTest } from "./schema.ts";

/** Tune works on cases, so this is how it sees a message with the intent that it should get. */
export function messageCase({ message, intent }: IntentTest): Omit<LabelledCase, "id"> {
  return { called: message, expected: intent === null ? [] : [intent], origin: "typed", isMessage: true };
}

export function savedMessageOf({ called, expected }: Pick<Case, "called" | "expected">): IntentTest {
  return { message: called, intent: expected?.[0] ?? null };
}

/** An id follows from the text, so a link to a message outlives a new label. A repeated text gets a number. */
export function savedMessageCases(tests: readonly IntentTest[]): LabelledCase[] {
  const repeats = new Map<string, number>();
  return tests.map((test) => {
    const earlier = repeats.get(test.message) ?? 0;
    repeats.set(test.message, earlier + 1);
    return { ...messageCase(test), id: `message-${digest(test.message)}${earlier || ""}` };
  });
}

export function exampleCases(rules: readonly IntentRule[]): LabelledCase[] {
  return examplesLeftOut(rules).map(({ example, rule, round }) => ({
    ...messageCase({ message: example, intent: rule }),
    id: `example-${digest(JSON.stringify([rule, example]))}`,
    origin: "synthetic",
    leftOutIn: round,
  }));
}
