import type { Tool } from "../../lib/validator/index.ts";
import type { LabelledCase } from "../../lib/workspace/cases.ts";
import { readJson, readLines, readLog } from "./data.ts";

export type Trial = Pick<LabelledCase, "called" | "expected"> & { arguments?: unknown; tools: Tool[] };

/** The cases of a folder's `cases.jsonl`, each with its catalog from `catalogs.json`. */
export function readTrials(folder: string): Trial[] {
  const catalogs = readJson<Record<string, Tool[]>>(folder, "catalogs.json");
  return readLines<LabelledCase>(folder, "cases.jsonl").map((item) => ({
    ...item,
    tools: catalogs[item.catalog ?? ""] ?? [],
  }));
}

/** Model-labelled: the tool that does the job, where it was offered. No tool does that of the other wrong names. */
const MEANT_IN_WORKBENCH = new Map(
  Object.entries({
    "directory.find_email_address": "company_directory.find_email_address",
    "company_directory.search_employees": "company_directory.find_email_address",
    reply_email: "email.reply_email",
    forward_email: "email.forward_email",
    "email.create_email": "email.send_email",
    "email.delete_emails": "email.delete_email",
    update_event: "calendar.update_event",
    search_events: "calendar.search_events",
    "calendar.add_event": "calendar.create_event",
    "calendar.get_event_id_by_date": "calendar.search_events",
  }),
);

/** The wrong names of the WorkBench logs. A model often repeats one, so each counts once. */
export function workBenchTrials(data: string): Trial[] {
  const wrong = new Set(readJson<{ wrongName: string[] }>(data, "logs/workbench.labels.json").wrongName);
  const trials = new Map<string, Trial>();
  for (const logged of readLog(data, "workbench")) {
    const tools = logged.tools.map((tool) => tool.function);
    for (const { id, function: call } of logged.messages.flatMap(({ tool_calls = [] }) => tool_calls)) {
      if (!wrong.has(id) || trials.has(call.name)) continue;
      const expected = tools
        .map(({ name }) => name)
        .filter((name) => name === MEANT_IN_WORKBENCH.get(call.name));
      trials.set(call.name, { called: call.name, arguments: call.arguments, expected, tools });
    }
  }
  return [...trials.values()];
}
