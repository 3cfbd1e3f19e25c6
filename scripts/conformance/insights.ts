import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GET as getInsights } from "../../app/api/workspaces/[id]/insights/route.ts";
import { POST as importLog } from "../../app/api/workspaces/[id]/logs/route.ts";
import { canonicalJson } from "../../lib/base/json/value.ts";
import { formatCount } from "../../lib/base/text.ts";
import type { LogImport } from "../../lib/contract/insights.ts";
import { insightsSchema } from "../../lib/insights/schema.ts";
import type { Check } from "./check.ts";
import { newWorkspace, runCommand, send, withScratchServer } from "./ways.ts";

/** As the data's own description gives them. Only WorkBench's wrong names are rejected at the name gate. */
const EXPECTED = {
  "home-assistant": { conversations: 5_105, calls: 5_401, failed: 313, wrongNames: 0 },
  "tau-airline": { conversations: 200, calls: 1_164, failed: 73, wrongNames: 0 },
  workbench: { conversations: 2_272, calls: 7_232, wrongNames: 118 },
};

/** Without the examples, since the report shows a problem's first call and the server its latest. */
function comparable(found: unknown) {
  const { problems, ...rest } = insightsSchema.parse(found);
  const wrongNames = problems.reduce((sum, { gate, calls }) => sum + (gate === "name" ? calls : 0), 0);
  return { ...rest, wrongNames, problems: problems.map(({ example, ...problem }) => problem) };
}

export const insights: Check = {
  title: "Logs, from report and from the server",
  folder: "logs",
  run: (folder) =>
    withScratchServer(async () => {
      const [figures, disagreements]: [string[], string[]] = [[], []];
      for (const [name, expected] of Object.entries(EXPECTED)) {
        const file = join(folder, `${name}.jsonl.gz`);
        const report = comparable(JSON.parse(await runCommand(["report", file, "--json"])));
        const id = await newWorkspace({ tools: [] });
        const log = new Blob([readFileSync(file)]);
        await send(importLog, "POST", id, log);
        const again: LogImport = await (await send(importLog, "POST", id, log)).json();
        const served = comparable(await (await send(getInsights, "GET", id)).json());

        const keys = [
          "conversations",
          "calls",
          "failed",
          "wrongNames",
          "rejected",
          "caught",
          "blocked",
        ] as const;
        figures.push(
          `${name}: ${keys.map((key) => `${formatCount(report[key])} ${key === "wrongNames" ? "wrong names" : key}`).join(", ")}`,
        );
        for (const [key, count] of Object.entries(expected))
          if (report[key as keyof typeof expected] !== count)
            disagreements.push(`${name}: ${key} should be ${count}`);
        if (canonicalJson(served) !== canonicalJson(report))
          disagreements.push(`${name}: the server differs from the report`);
        if (again.added.conversations + again.added.calls > 0)
          disagreements.push(`${name}: sending it again added to it`);
      }
      return { figures, disagreements };
    }),
};
