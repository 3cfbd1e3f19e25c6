import { dump } from "js-yaml";
import { LIMITS } from "../../lib/base/limits.ts";
import { judgeTargets, printTable, rounded, type Suite } from "./report.ts";
import { ARGUMENTS, catalogOf } from "./support/catalog.ts";
import { type Timing, watchingHealth } from "./support/health.ts";
import { createWorkspace, type Server, withServer } from "./support/server.ts";

/** The reply is not parsed, which would delay the health checks. */
async function underWatch(server: Server, what: string, path: string, body: string) {
  const timing = await watchingHealth(server, async () => {
    const response = await fetch(`${server.url}/api${path}`, { method: "POST", body });
    const reply = await response.text();
    if (!response.ok || reply.startsWith('{"ok":false')) throw new Error(`${what}: ${reply}`);
  });
  return { what, ...timing };
}

const TRANSCRIPT = Array.from({ length: 1000 }, (_, turn) => {
  const id = `call_${turn}`;
  const called = { name: "acme_get_invoce", arguments: JSON.stringify(ARGUMENTS) };
  return [
    { role: "user", content: `Show invoice ${turn}` },
    { role: "assistant", tool_calls: [{ id, type: "function", function: called }] },
    { role: "tool", tool_call_id: id, content: "There is no such tool." },
  ];
}).flat();

export const uploads: Suite = {
  name: "uploads",
  title: "The health check, while a large file is imported",
  needs: "build",
  run: () =>
    withServer({}, async (server) => {
      const tools = catalogOf(LIMITS.tools);
      const query = `?workspaceId=${await createWorkspace(server, { tools: catalogOf(200) })}`;
      await server.api("/health");
      const timings = [
        await underWatch(server, "Reading 20,000 tools as YAML", "/imports/preview", dump(tools)),
        await underWatch(server, "Saving them", "/workspaces", JSON.stringify({ name: "Large", tools })),
        await underWatch(server, "Importing 1,000 runs", `/run-imports${query}`, JSON.stringify(TRANSCRIPT)),
      ];
      printTable(
        ["Upload", "ms", "Health: median ms", "Slowest ms"],
        timings.map(({ what, total, median, slowest }) => [
          what,
          ...[total, median, slowest].map((ms) => rounded(ms)),
        ]),
      );
      const [reading, saving] = timings as Timing[] as [Timing, Timing];
      const [slowest, total] = [Math.max(reading.slowest, saving.slowest), reading.total + saving.total];
      return judgeTargets([
        {
          what: "The slowest health check, over reading and saving 20,000 tools",
          from: `${rounded(slowest)} and ${rounded(total)} ms`,
          measured: slowest / total,
          atMost: 0.15,
          unit: "×",
        },
      ]);
    }),
};
