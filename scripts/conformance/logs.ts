import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { canonicalJson, parseJson, valueAt } from "../../lib/base/json/value.ts";
import { formatCount } from "../../lib/base/text.ts";
import { readsAsError } from "../../lib/conversation/errors.ts";
import { readMessages } from "../../lib/conversation/follow.ts";
import type { ToolResult } from "../../lib/conversation/message.ts";
import type { Attempt } from "../../lib/events/timeline.ts";
import { importCatalog } from "../../lib/exports/formats.ts";
import type { Config, Verdict } from "../../lib/exports/toolgate.ts";
import { type Check, type Report, share } from "./check.ts";
import {
  type Logged,
  throughCheck,
  throughImport,
  throughLibrary,
  throughProxy,
  withScratchServer,
} from "./ways.ts";

/**
 * With no settings nearly every call passes, and agreeing on that shows little. These make verdicts depend on
 * earlier messages, and on tools that often fail. They are no advice for an airline.
 */
const REQUIRES: Record<string, string[]> = {
  cancel_reservation: ["get_user_details", "get_reservation_details"],
  update_reservation_baggages: ["update_reservation_flights"],
  transfer_to_human_agents: ["book_reservation"],
};
const INTENTS: Config["intents"] = [
  { name: "cancel", patterns: ["\\bcancel"], allowedTools: ["get_*", "cancel_*", "transfer_*", "think"] },
  { name: "change", patterns: ["\\b(change|upgrade|book)"], allowedTools: ["*"] },
];

export const oneVerdict: Check = {
  title: "One conversation, one verdict: the tau-bench airline log",
  folder: "logs",
  async run(folder) {
    const log = readLog(folder, "tau-airline");
    const { tools } = await importCatalog(JSON.stringify(log[0]?.tools));
    const config = {
      tools: tools.map((tool) => ({ ...tool, requires: REQUIRES[tool.name] })),
      intents: INTENTS,
    };
    const ids = log.flatMap(({ messages }) =>
      messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id)),
    );

    return withScratchServer(async (scratch) => {
      const expected = throughLibrary(config, log);
      const imported = await throughImport(config, log);
      const ways = {
        check: await throughCheck(config, log, scratch),
        "an import": imported.map(verdictOf),
        "the proxy": (await throughProxy(config, log)).map(verdictOf),
      };
      const failed = new Set(ids.filter((_, at) => imported[at]?.outcome?.type === "tool-failed"));
      const gates = expected.flatMap((verdict) => (verdict.ok ? [] : verdict.gate));
      const byGate = [...new Set(gates)].map(
        (gate) => `${gates.filter((each) => each === gate).length} at ${gate}`,
      );
      return together([
        {
          figures: [`${formatCount(ids.length)} calls; the library rejects ${byGate.join(", ")}`],
          disagreements: [],
        },
        ...Object.entries(ways).map(([way, verdicts]) => {
          const others = ids.filter((_, at) => canonicalJson(verdicts[at]) !== canonicalJson(expected[at]));
          return {
            figures: [
              `${share(ids.length - others.length, ids.length)} get the library's verdict from ${way}`,
            ],
            disagreements: others.map((id) => `${id}: another verdict from ${way}`),
          };
        }),
        errorReport("imported", ids, failed, new Set(readLabels(folder, "tau-airline").failed)),
      ]);
    });
  },
};

export const errorsInLogs: Check = {
  title: "Results that are errors",
  folder: "logs",
  run(folder) {
    const [home, bench] = [resultsOf(folder, "home-assistant"), resultsOf(folder, "workbench")];
    const idsOf = (results: ToolResult[]) => results.map(({ callId }) => callId);
    const found = (results: ToolResult[]) => new Set(idsOf(results.filter(({ text }) => readsAsError(text))));
    const labelled = new Set(idsOf(home.filter(({ text }) => valueAt(parseJson(text), ["error"]))));
    const sound = new Set(readLabels(folder, "workbench").sound);
    const good = bench.filter(({ callId }) => sound.has(callId));
    return together([
      errorReport("Home Assistant", idsOf(home), found(home), labelled),
      errorReport("WorkBench's sound calls", idsOf(good), found(good), new Set()),
    ]);
  },
};

function errorReport(what: string, ids: string[], found: Set<string>, labelled: Set<string>): Report {
  const missed = [...labelled].filter((id) => !found.has(id));
  const wrong = [...found].filter((id) => !labelled.has(id));
  const caught =
    labelled.size > 0 ? `${share(labelled.size - missed.length, labelled.size)} errors found, ` : "";
  return {
    figures: [
      `${what}: ${caught}${share(wrong.length, ids.length - labelled.size)} good results taken for errors`,
    ],
    disagreements: [...missed.map((id) => `${id}: a missed error`), ...wrong.map((id) => `${id}: no error`)],
  };
}

function together(reports: Report[]): Report {
  return {
    figures: reports.flatMap((each) => each.figures),
    disagreements: reports.flatMap((each) => each.disagreements),
  };
}

/** A verdict's event, as the verdict that the library gives. */
function verdictOf({ verdict }: Attempt): Verdict | undefined {
  if (verdict?.type === "call-accepted")
    return { ok: true, call: verdict.call, repairs: verdict.repairs, warnings: verdict.warnings };
  if (!verdict) return undefined;
  const { gate, code, feedback, suggestions, issues, retryable, repairs } = verdict;
  return { ok: false, gate, code, feedback, suggestions, issues, retryable, repairs };
}

function readLog(folder: string, name: string): Logged[] {
  const lines = gunzipSync(readFileSync(join(folder, `${name}.jsonl.gz`))).toString();
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function readLabels(folder: string, name: string): Record<string, string[]> {
  return JSON.parse(readFileSync(join(folder, `${name}.labels.json`), "utf8"));
}

function resultsOf(folder: string, name: string): ToolResult[] {
  return readLog(folder, name).flatMap(({ messages }) =>
    readMessages(messages).filter((each) => each.role === "tool"),
  );
}
