import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { indexRuns } from "../../store/run-index.ts";
import { sharedServices } from "../open-services.ts";
import { ok, respond, storedText, useApp } from "../testing/app.ts";
import { newWorkspace, run } from "../testing/runs.ts";
import { bytesIn, converse, prose, SHAPES, TOOLS } from "./testing/long-conversation.ts";
import { counts, rawProxy } from "./testing/raw-upstream.ts";

useApp();

async function settledBytes() {
  const { db, recorder, settings } = await sharedServices();
  await recorder.catchUp();
  await indexRuns(db);
  await vi.waitUntil(() => statSync(join(settings.dataDir, "toolgate.db-wal")).size < 10_000, 20_000);
  return bytesIn(settings.dataDir);
}

test.skipIf(process.env.POSTGRES_UNDER_TEST).each([
  ["long messages", "observe", false],
  ["long replies", "observe", true],
  ["messages and replies alike", "enforce", true],
  ["tool calls", "enforce", false],
  ["calls with two references", "enforce", false],
])(
  "200 turns of %s take at most five times their size (%s, streamed: %s)",
  async (shape, mode, stream) => {
    const { ask, replies } = await rawProxy(mode, { stream });
    const before = await settledBytes();
    const sent = [];
    const size = await converse(SHAPES[shape], async (messages, reply) => {
      const body = JSON.stringify({ model: "m", messages, tools: TOOLS, stream });
      replies.push(reply);
      sent.push({ body, id: (await ask(body)).id });
    });
    const ratio = ((await settledBytes()) - before) / size;
    const { events } = await ok("GET", `/api/runs/${sent[77].id}`);
    expect(events.flatMap(({ references = [] }) => references)).toHaveLength(
      shape.includes("references") ? 2 : 0,
    );
    expect(ratio).toBeLessThanOrEqual(5);
    expect(await counts()).toEqual({ waiting: 0, lost: 0, unreadable: 0 });
    for (const { id, body } of [sent[0], sent[77], sent[199]])
      expect(JSON.stringify((await ok("GET", `/api/runs/${id}/steps/1/request`)).http.body)).toBe(body);
  },
  120_000,
);

test("the Playground and an imported run file store a message once, however many requests repeat it", async () => {
  const prompt = `${prose("first", 400)}The-End!\n`;
  const { workspaceId, conversationId } = await run({ prompt });
  const { id } = await run({ workspaceId, conversationId, prompt: "Show the git status" });
  const file = await (await respond("GET", `/api/runs/${id}/export`)).text();
  expect(file).toContain("The-End!");
  await ok("POST", `/api/run-imports?workspaceId=${await newWorkspace()}`, file);
  await run({ workspaceId, prompt });
  if (!process.env.DATABASE_URL) await settledBytes();
  expect(storedText().split("The-End!")).toHaveLength(2);
});
