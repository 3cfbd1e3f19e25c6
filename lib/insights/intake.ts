import type { LoggedConversation } from "../logs/log.ts";
import { withCalledNames } from "./called-names.ts";
import { createIdentifier, type Identity } from "./identity.ts";
import type { Judge, JudgedConversation } from "./judge.ts";

export type Taken = JudgedConversation & { identity: Identity };

/** Identifies and judges the conversations of one log, a batch at a time. */
export async function* takeIn(
  batches: AsyncIterable<LoggedConversation[]>,
  judge: Judge,
): AsyncIterable<Taken[]> {
  const identify = createIdentifier();
  for await (const batch of withCalledNames(batches))
    yield (await judge.judgeAll(batch)).map(({ conversation, calls }) => ({
      conversation,
      calls,
      identity: identify(conversation),
    }));
}
