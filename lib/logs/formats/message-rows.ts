import type { LogFormat } from "../format.ts";
import { conversationIdIn, firstOf, nameIn } from "../keys.ts";
import { isLoggedMessage } from "../messages.ts";
import { readTime } from "../time.ts";
import { TIMES } from "./bodies.ts";
import { Sessions } from "./sessions.ts";

/** A message on each line or row, with the id of its conversation. */
export const messageRows: LogFormat = {
  recognizes: (record) => isLoggedMessage(record) && conversationIdIn(record) !== undefined,
  open(log) {
    const sessions = new Sessions(log);
    return {
      add: (row) =>
        sessions.add(conversationIdIn(row), log.messages.read([row], log.notes.format), {
          at: readTime(firstOf(row, TIMES), log.notes),
          model: nameIn(row.model),
        }),
      end: () => sessions.end(),
    };
  },
};
