import { readMessages } from "@/lib/conversation/follow.ts";
import { answerTo, attemptsOf } from "@/lib/events/attempts.ts";
import type { Timeline } from "@/lib/events/timeline.ts";
import type { KnownValue } from "@/lib/validator/schema.ts";

type Source = NonNullable<KnownValue["source"]>;

/** The latest of these texts that a source's excerpt was cut from. */
function holderOf({ excerpt }: Source, texts: readonly string[]): string | undefined {
  const cut = excerpt.replace(/^…|…$/g, "");
  return texts.findLast((text) => text.replace(/\s+/g, " ").includes(cut));
}

/** The whole message behind a source, if it is the run's prompt or the result of a call up to this step. */
export function messageInRun(source: Source, timeline: Timeline, step: number): string | undefined {
  if (source.role === "system") return undefined;
  if (source.role === "user") return holderOf(source, [timeline.start?.prompt ?? ""]);
  const earlier = attemptsOf(timeline).filter(({ proposed }) => proposed.step < step);
  return holderOf(
    source,
    earlier.flatMap((attempt) => answerTo(attempt)?.text ?? []),
  );
}

/** The same among the messages of a request. They are not numbered as the gate's are, so `source.message` is no use. */
export function messageInRequest(source: Source, messages: readonly unknown[]): string | undefined {
  return holderOf(
    source,
    readMessages(messages).flatMap(({ role, text }) => (role === source.role ? text : [])),
  );
}
