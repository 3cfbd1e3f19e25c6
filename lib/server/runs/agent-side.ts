import { readMessages } from "../../conversation/follow.ts";
import type { Asked } from "../../dialects/dialect.ts";
import { dialectOfUrl } from "../../dialects/dialects.ts";
import type { ModelRequest } from "../../events/model.ts";

/** What an agent asked in a proxied request. Its body says that best, unless the upstream kept the earlier messages. */
export function askedIn({ http, messages }: ModelRequest): Pick<Asked, "messages" | "callable"> {
  const dialect = http && dialectOfUrl(http.url);
  if (!dialect) return { messages: readMessages(messages) };
  const asked = dialect.read(http.body, dialect.historyOf(http.body));
  return dialect.continues?.(http.body) ? { ...asked, messages: readMessages(messages) } : asked;
}
