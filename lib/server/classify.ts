import { setImmediate as pause } from "node:timers/promises";
import type { Classified } from "../contract/embeddings.ts";
import { validatorFor } from "../validator/validator.ts";
import { ApiError, isApiError } from "./errors.ts";
import type { Services } from "./services.ts";
import { getWorkspace } from "./workspaces.ts";

/** Between these, the server answers other requests. */
const MESSAGES_AT_ONCE = 32;

/** The intent of each message, as the first of a conversation. */
export async function classifyMessages(
  services: Services,
  id: string,
  messages: readonly string[],
  signal: AbortSignal,
): Promise<Classified> {
  const { intents, policy } = await getWorkspace(services, id);
  const embed = await services.embedders.under(policy, id);
  const validator = validatorFor({ tools: [], intents, policy }, { embed });
  const results: Classified["results"] = [];
  for (let from = 0; from < messages.length && !signal.aborted; from += MESSAGES_AT_ONCE) {
    const some = messages.slice(from, from + MESSAGES_AT_ONCE);
    await validator.prepare(some).catch(({ cause, message }: Error) => {
      throw isApiError(cause) ? cause : new ApiError("embedder-unavailable", message);
    });
    for (const message of some) {
      const { intent, by, scores, problem } = validator.explainIntent(message);
      if (problem) throw new ApiError("embedder-unavailable", problem);
      results.push({ intent, score: by === "pattern" ? 1 : (scores[0]?.score ?? 0) });
    }
    await pause();
  }
  return { results };
}
