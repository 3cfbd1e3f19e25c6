import { setTimeout as sleep } from "node:timers/promises";
import { bytesIn, converse, SHAPES, TOOLS } from "../../lib/server/proxy/testing/long-conversation.ts";
import { growth, judgeTargets, type Suite, type Target } from "./report.ts";
import { createWorkspace, withServer } from "./support/server.ts";
import { type Reply, withUpstream } from "./support/upstream.ts";

/** Long enough for the last run to be written and indexed, and for the write-ahead log to be emptied. */
const SETTLE_MS = 2_500;

function measure([name, shape]: [string, (typeof SHAPES)[string]]): Promise<Target> {
  let next: Reply = { text: [] };
  return withServer({}, (server) =>
    withUpstream(
      () => next,
      async (upstream) => {
        const path = `/workspaces/${await createWorkspace(server, { tools: [] })}`;
        await server.api(`${path}/proxy`, { upstream }, "PATCH");
        await sleep(SETTLE_MS);
        const before = bytesIn(server.dataDir);
        const size = await converse(shape, (messages, { content, tool_calls }) => {
          const called = tool_calls?.[0]?.function;
          next = called ? { call: called.name, arguments: called.arguments } : { text: [content ?? ""] };
          return server.api(`${path}/v1/chat/completions`, { messages, tools: TOOLS });
        });
        await sleep(SETTLE_MS);
        return growth(
          `A conversation of ${name}`,
          size / 1000,
          (bytesIn(server.dataDir) - before) / 1000,
          5,
          "KB",
        );
      },
    ),
  );
}

export const storage: Suite = {
  name: "storage",
  title: "What 200 proxied turns add to the SQLite data directory, against their own size",
  needs: "build",
  async run() {
    const targets: Target[] = [];
    for (const shape of Object.entries(SHAPES)) targets.push(await measure(shape));
    return judgeTargets(targets);
  },
};
