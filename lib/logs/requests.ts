import { listOr } from "../base/json/value.ts";
import { withWholeReplies } from "../conversation/message.ts";
import { isMessage, readMessage, textOf } from "../conversation/read.ts";
import type { LogFormat } from "./format.ts";
import { timeOf } from "./time.ts";

/** Request bodies, each with a whole conversation. */
export const requestLog: LogFormat = {
  recognizes: (record) => Array.isArray(record.messages),
  open: ({ notes, tools, emit }) => ({
    add(record, { line }) {
      notes.format("Request log");
      const messages = listOr(record.messages).flatMap(
        (each) => (isMessage(each) && readMessage(each)) || [],
      );
      emit({
        at: timeOf(record.created),
        model: textOf(record.model),
        tools: tools.read(record.tools, line),
        messages: withWholeReplies(messages),
      });
    },
    end() {},
  }),
};
